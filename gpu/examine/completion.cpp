#include "gpu/examine/completion.h"

#include <algorithm>

#include "gpu/examine/guess_trial.h"
#include "gpu/examine/size_trial.h"
#include "gpu/run/kernel_choice.h"
#include "gpu/run/runner.h"
#include "gpu/source/device_code.h"
#include "gpu/source/formula.h"
#include "gpu/source/host_lines.h"
#include "gpu/source/limits.h"
#include "gpu/source/outline.h"
#include "gpu/source/whole_file.h"

namespace gridlens {
namespace {

/// The kernel that wraps a formula always takes `n`, `width`, `height` and `depth`. The sizes that the formula does not
/// need are set to 1, or follow the others.
void set_formula_sizes(Scenario& scenario, const source::Formula& formula, int rank) {
    std::map<std::string, std::string>& scalars = scenario.scalars;
    scalars.insert(formula.sizes.begin(), formula.sizes.end());
    if (rank == 1 && !scalars.contains("height") && (scalars.contains("n") || !scalars.contains("width"))) {
        scenario.sizes = {"n"};
        scalars.insert({{"height", "1"}, {"depth", "1"}});
        if (!scalars.contains("width")) scenario.scalar_formulas["width"] = "n";
        return;
    }
    scenario.sizes = {"width", "height", rank == 3 || scalars.contains("depth") ? "depth" : ""};
    if (rank < 3) scalars.emplace("depth", "1");
    if (rank == 1) scalars.emplace("height", "1");
    if (!scalars.contains("n")) {
        scenario.scalar_formulas["n"] = "width*height*depth";
        return;
    }
    scalars.emplace("width", rank == 3 ? "8" : "32");
    if (scalars.emplace("height", "1").second)
        scenario.scalar_formulas["height"] = "(n + width*depth - 1)/(width*depth)";
    scenario.buffers.try_emplace("data", BufferSpec{{}, Fill::Zeros, nullptr, {"n"}});
    scalars.emplace("depth", "4");
    scenario.settle();
}

void check_formula_choice(const Source& source, const std::optional<source::Formula>& formula) {
    const FormulaChoice& choice = source.formula;
    if (!formula) return;
    std::string names;
    for (const std::string& name : formula->variables) names += (names.empty() ? "" : ", ") + name;
    if (!choice.index.empty() && choice.index != formula->index)
        throw Error(ErrorKind::UnknownIndex, {choice.index, names});
    const std::size_t forms = std::max<std::size_t>(formula->forms.size(), 1);
    if (choice.form >= forms)
        throw Error(ErrorKind::UnknownForm, {std::to_string(choice.form + 1), std::to_string(forms)});
}

std::shared_ptr<const CompiledKernel> compiled_before(Runner& runner, const Scenario& before,
                                                      const std::stop_token& stop) {
    try {
        return before.kernel.empty() ? nullptr : runner.kernels().compile(before.source, before.kernel, stop);
    } catch (const Error&) {
        return nullptr;
    }
}

/// The launch settings that the text itself makes. As long as an edit leaves them unchanged, the values that the user
/// has set outside the text are kept.
auto settings_in(const Source& source, const CompiledKernel& kernel) {
    source::HostLaunch launch = source::read_host_launch(source, kernel.name, kernel.signature);
    launch.not_run.clear();
    const std::optional<source::Formula> formula = source::read_formula(source);
    return std::pair(launch, formula ? formula->sizes : std::map<std::string, std::string>());
}

bool has_dynamic_shared(const CompiledKernel& kernel) {
    return std::ranges::count(kernel.optimised->shared, MemoryKind::DynamicShared, &KernelVariable::memory) != 0;
}

void keep_own_arguments(Scenario& scenario, const Scenario& before, const Signature& old, const Signature& signature,
                        const std::map<std::string, std::string>& set_by_text) {
    for (const Parameter& parameter : signature) {
        const auto same = std::ranges::find(old, parameter.name, &Parameter::name);
        if (same == old.end() || same->is_pointer != parameter.is_pointer ||
            before.guesses.arguments.contains(parameter.name))
            continue;
        if (parameter.is_pointer && before.buffers.contains(parameter.name)) {
            BufferSpec spec = before.buffers.at(parameter.name);
            // The buffer's formulas may name a parameter that no longer exists. Drop them; guessing sets new ones where
            // it can.
            if (old != signature) spec.follows = {};
            scenario.buffers[parameter.name] = spec;
        } else if (before.scalars.contains(parameter.name) && !before.scalar_formulas.contains(parameter.name) &&
                   !set_by_text.contains(parameter.name) && same->is_integer() == parameter.is_integer()) {
            scenario.scalars[parameter.name] = before.scalars.at(parameter.name);
        }
    }
}

bool has_all_arguments(const Scenario& scenario, const Signature& signature) {
    return (scenario.recorded || scenario.scalars.size() + scenario.buffers.size() == signature.size()) &&
           std::ranges::all_of(signature, [&](const Parameter& each) {
               return each.is_pointer ? scenario.recorded || scenario.buffers.contains(each.name)
                                      : scenario.scalars.contains(each.name);
           });
}

Scenario with_source_of(Scenario kept, const Scenario& edited) {
    if (kept.kernel != edited.kernel) kept.guesses.template_arguments = edited.guesses.template_arguments;
    kept.source = edited.source;
    kept.kernel = edited.kernel;
    return kept;
}

/// Chooses the kernel to show after an edit: one that the edit launches or adds, or else the current one if the text
/// still has it, or else the first.
std::string kernel_to_keep(const Scenario& before, const Source& source) {
    const std::vector<std::string> names = source::Outline(source.text).names_of(source::Item::Kernel);
    const std::vector<std::string> launched = source::launched_kernels(source);
    const auto is_defined = [&](const std::string& name) {
        return std::ranges::count(names, source::bare_name(name)) != 0;
    };
    if (source == before.source && !before.kernel.empty()) return before.kernel;
    const auto first_launched = std::ranges::find_if(launched, is_defined);
    if (first_launched != launched.end() &&
        (!is_defined(before.kernel) || launched != source::launched_kernels(before.source)))
        return *first_launched;
    const std::vector<std::string> known = source::Outline(before.source.text).names_of(source::Item::Kernel);
    for (const std::string& name : names)
        if (!known.empty() && std::ranges::count(known, name) == 0) return name;
    // The outline does not list a kernel that is in a namespace or made by a macro, so look for its name in the text.
    const std::string own = source::bare_name(before.kernel);
    if (!own.empty() && std::ranges::count(known, own) == 0 && source.text.find(own) != std::string::npos &&
        before.source.text.find(own) != std::string::npos && !is_defined(own) && own != "formula")
        return before.kernel;
    if (!is_defined(before.kernel)) return names.empty() ? std::string() : names.front();
    const bool keeps_instance = !before.guesses.template_arguments && source::guess_instance(source, before.kernel);
    return keeps_instance || before.kernel.find('<') == std::string::npos ? before.kernel
                                                                          : source::bare_name(before.kernel);
}

}  // namespace

void complete(Runner& runner, Scenario& scenario, GivenShape given, const std::stop_token& stop) {
    const std::optional<source::Formula> formula = source::read_formula(scenario.source);
    check_formula_choice(scenario.source, formula);
    const std::shared_ptr<const CompiledKernel> kernel =
        runner.kernels().compile(scenario.source, scenario.kernel, stop);
    const source::HostLaunch host = source::read_host_launch(scenario.source, kernel->name, kernel->signature);
    scenario.scalars.insert(host.scalars.begin(), host.scalars.end());
    if (formula) set_formula_sizes(scenario, *formula, kernel->axes.rank);
    if (!given.block) given.block = host.block;
    if (!given.grid) scenario.grid_formula = host.grid;
    scenario.shared_formula = host.shared_bytes;
    if (!formula) return guess_by_trial(runner, scenario, given, stop);
    guess_the_rest(scenario, given, *kernel);
    if (scenario.guesses.arguments.erase("data") != 0) scenario.buffers.at("data").fill = Fill::Zeros;
}

Scenario after_edit(Runner& runner, const Scenario& before, const Source& source, const std::string& kernel,
                    const std::stop_token& stop) {
    source::require_within_limits(source);
    Scenario scenario;
    scenario.source = source;
    if (const std::optional<source::Formula> formula = source::read_formula(source)) {
        FormulaChoice& choice = scenario.source.formula;
        if (choice.index != formula->index) choice.index.clear();
        if (choice.form >= formula->forms.size()) choice.form = 0;
    }
    resolve_kernel_name(runner, scenario, kernel.empty() ? kernel_to_keep(before, source) : kernel, stop);
    const std::shared_ptr<const CompiledKernel> now = runner.kernels().compile(scenario.source, scenario.kernel, stop);
    const std::shared_ptr<const CompiledKernel> old = compiled_before(runner, before, stop);
    // A scenario that was saved while its text did not compile still has its settings.
    if (!old && scenario.kernel == before.kernel && has_all_arguments(before, now->signature))
        return with_source_of(before, scenario);
    GivenShape given;
    if (old && source::bare_name(old->name) == source::bare_name(now->name)) {
        const auto settings = settings_in(scenario.source, *now);
        const bool has_same_settings = settings == settings_in(before.source, *old);
        const bool has_same_axes = old->axes.rank == now->axes.rank;
        const bool is_formula = source::read_formula(source).has_value();
        if ((before.recorded || (has_same_settings && has_same_axes)) && old->signature == now->signature &&
            has_dynamic_shared(*old) == has_dynamic_shared(*now) && has_all_arguments(before, now->signature)) {
            Scenario kept = with_source_of(before, scenario);
            // An edit can change how much of a buffer the kernel uses.
            if (!is_formula && !kept.recorded && source.text != before.source.text)
                size_buffers_by_trial(runner, kept, stop);
            return kept;
        }
        if (!is_formula) keep_own_arguments(scenario, before, old->signature, now->signature, settings.first.scalars);
        scenario.variables = before.variables;
        scenario.reference = before.reference;
        scenario.seed = before.seed;
        const bool suits = has_same_axes || before.launch.block.rank() == now->axes.rank;
        if (suits && !before.guesses.block && !settings.first.block) given.block = before.launch.block;
    }
    complete(runner, scenario, given, stop);
    // Keep the user's own picture when they move from one image kernel to another.
    if (before.own_picture() && scenario.takes_picture() && !scenario.own_picture() && scenario.has_guessed_size())
        scenario.use_picture(before.own_picture());
    return scenario;
}

}  // namespace gridlens
