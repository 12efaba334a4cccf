#include "gpu/run/kernel_choice.h"

#include <algorithm>

#include "gpu/run/runner.h"
#include "gpu/source/device_code.h"
#include "gpu/source/formula.h"
#include "gpu/source/host_lines.h"
#include "gpu/source/outline.h"
#include "gpu/source/paste_errors.h"
#include "gpu/source/whole_file.h"

namespace gridlens {
namespace {

/// Finds an instance of a template kernel among those that a whole program compiles to. The launch's text may not name
/// one: it can use host constants as template arguments, or leave them to be deduced.
std::optional<std::string> programs_own_instance(Runner& runner, const Source& source, const std::string& name,
                                                 const std::string& wanted, const std::stop_token& stop) {
    if (wanted.find('<') != std::string::npos || !source::is_program(source.text)) return std::nullopt;
    try {
        const std::vector<std::string> all = runner.kernels().list_kernels(source, stop);
        const std::string bare = source::bare_name(name.empty() && !all.empty() ? all.front() : name);
        const auto instance = std::ranges::find_if(
            all, [&](const std::string& each) { return each.ends_with('>') && source::bare_name(each) == bare; });
        if (instance != all.end() &&
            (!name.empty() || std::ranges::count(all, bare, source::bare_name) == std::ssize(all)))
            return *instance;
    } catch (const Error&) {
        // The caller already has an error to report.
    }
    return std::nullopt;
}

}  // namespace

std::optional<Error> as_paste_errors(const Error& error, const Source& source) {
    const bool has_log = error.kind() == ErrorKind::CompileFailed;
    if ((!has_log && error.kind() != ErrorKind::NoKernel) || source::is_ptx(source.text)) return std::nullopt;
    const std::string log = has_log ? error.values().front() : std::string();
    // Count a paste error only if the compiler complains about its line or the next. Otherwise odd text under `#if 0`
    // would hide the real error.
    const auto is_blamed = [&](const source::PasteError& paste_error) {
        return !has_log || std::ranges::any_of(std::array{paste_error.line, paste_error.line + 1}, [&](int line) {
            return log.find('(' + std::to_string(line) + "): ") != std::string::npos ||
                   log.find(':' + std::to_string(line) + ':') != std::string::npos;
        });
    };
    if (std::ranges::none_of(source::find_paste_errors(source.text), is_blamed)) return std::nullopt;
    return Error(ErrorKind::PasteErrors, {log, source.name, source.text});
}

void resolve_kernel_name(Runner& runner, Scenario& scenario, const std::string& wanted, const std::stop_token& stop) {
    const Source& source = scenario.source;
    std::string name = wanted;
    const std::vector<std::string> defined = source::Outline(source.text).names_of(source::Item::Kernel);
    for (const std::string& launched : source::launched_kernels(source))
        if ((name.empty() || name == source::bare_name(launched)) &&
            std::ranges::count(defined, source::bare_name(launched)) != 0)
            name = launched;
    try {
        const std::shared_ptr<const CompiledKernel> kernel = runner.kernels().compile(source, name, stop);
        // The name as given may tell overloads apart, which the kernel's own name does not.
        scenario.kernel = name.empty() ? kernel->name : name;
    } catch (const Error& error) {
        if (const std::optional<std::string> own = programs_own_instance(runner, source, name, wanted, stop)) {
            scenario.kernel = *own;
            return;
        }
        if (const std::optional<Error> paste_errors = as_paste_errors(error, source)) throw Error(*paste_errors);
        if (error.kind() == ErrorKind::CompileFailed && source::with_missing_axes(source.text))
            throw Error(ErrorKind::MissingAxis, error.values());
        const std::optional<std::string> instance = source::guess_instance(source, name);
        if ((error.kind() != ErrorKind::NoKernel && error.kind() != ErrorKind::UnknownKernel) || !instance) throw;
        scenario.kernel = *instance;
        scenario.guesses.template_arguments = true;
    }
}

}  // namespace gridlens
