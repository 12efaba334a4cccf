#include "gpu/record/device_link.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "gpu/compile/build.h"
#include "gpu/compile/clang.h"
#include "gpu/expression/tokens.h"
#include "gpu/record/stand_in_link.h"
#include "gpu/run/kernel_choice.h"
#include "gpu/run/runner.h"
#include "gpu/source/header_collector.h"
#include "gpu/source/includes.h"
#include "gpu/source/whole_file.h"

namespace gridlens::record {
namespace {

using protocol::ModuleIndex;
using Modules = std::vector<std::shared_ptr<ProgramModule>>;

compile::Build build_kernels(Runner& runner, const Source& source, const std::stop_token& stop) {
    try {
        compile::Build build = runner.kernels().build(source, stop);
        if (build.host_error) throw Error(*build.host_error);
        return build;
    } catch (const Error& error) {
        throw as_paste_errors(error, source).value_or(error);
    }
}

/// Builds with NVRTC, or else with clang, whose PTX then replaces the source.
compile::Build build_without_nvcc(Runner& runner, Source& source, const std::stop_token& stop) {
    source = source::with_headers_copied(source);
    const auto mentions = [&](std::initializer_list<const char*> words) {
        return std::ranges::any_of(words, [&](const char* word) { return source.mentions(word); });
    };
    const auto build_with_clang = [&] {
        source = {source.name, compile::ptx_from_clang(runner.compiler().toolkit(), source::ready_to_compile(source),
                                                       runner.target().architecture(), tool_limit, stop)};
        return build_kernels(runner, source, stop);
    };
    // NVRTC cannot read the host headers of these libraries, and does not see a lambda that lies in host code.
    if (mentions({"thrust/", "cub/", "] __device__", "]__device__", "] __host__ __device__"}))
        return build_with_clang();
    // NVRTC would take a file without device code for a formula.
    if (!source::is_ptx(source.text) && !mentions({"__global__", "__device__", "__constant__", "__managed__"}))
        return {};
    try {
        return build_kernels(runner, source, stop);
    } catch (const Error& first) {
        if (first.kind() != ErrorKind::CompileFailed && first.kind() != ErrorKind::MissingHeader) throw;
        try {
            return build_with_clang();
        } catch (const Error&) {
            throw Error(first);
        }
    }
}

/// The functions and variables that the module uses but does not define, as they are mangled.
std::set<std::string> unresolved_symbols(const ptx::Module& module) {
    std::set<std::string> symbols;
    for (const ptx::Variable& variable : module.variables)
        if (variable.is_extern && variable.space != ptx::Space::Shared) symbols.insert(variable.name);
    for (const ptx::Function& function : module.functions)
        for (const ptx::Instruction& instruction : function.body) {
            // A function is called, or has its address taken, as a kernel has for a launch.
            const ptx::Operand* symbol = instruction.is({ptx::Opcode::Call, ptx::Opcode::Mov})
                                             ? instruction.find(ptx::Operand::Symbol)
                                             : nullptr;
            if (symbol != nullptr && !symbol->name.starts_with('%') && module.function(symbol->name) == nullptr &&
                module.variable(symbol->name) == nullptr)
                symbols.insert(symbol->name);
        }
    return symbols;
}

/// The other modules that this one needs, directly or through others.
std::vector<ModuleIndex> needed_modules(const Modules& modules, ModuleIndex user) {
    std::vector<ModuleIndex> needed{user};
    for (std::size_t next = 0; next < needed.size(); ++next) {
        for (const std::string& symbol : unresolved_symbols(modules[needed[next]]->ptx)) {
            const auto owner = std::ranges::find_if(modules, [&](const auto& module) {
                const ptx::Variable* variable = module->ptx.variable(symbol);
                return module->ptx.function(symbol) != nullptr || (variable != nullptr && !variable->is_extern);
            });
            const auto index = static_cast<ModuleIndex>(owner - modules.begin());
            if (owner != modules.end() && std::ranges::count(needed, index) == 0) needed.push_back(index);
        }
    }
    return {needed.begin() + 1, needed.end()};
}

std::string renamed(ModuleIndex module, const std::string& name) {
    return fmt::format("{}_of_file_{}", name, module + 1);
}

/// One file's source, with copies of the files that it needs.
class LinkedSource {
public:
    LinkedSource(const Modules& modules, ModuleIndex user) : modules_(modules), own_(modules[user]->source) {
        for (const ModuleIndex index : needed_modules(modules, user)) renamed_names_[index] = {};
    }

    [[nodiscard]] bool needs_others() const { return !renamed_names_.empty(); }

    [[nodiscard]] Source source() const {
        Source all = own_;
        std::string& includes = all.headers[source::linked_files_header];
        for (const auto& [index, names] : renamed_names_) {
            const Source& other = modules_[index]->source;
            all.headers.insert(other.headers.begin(), other.headers.end());
            all.headers[copy_name(index)] = other.text;
            for (const std::string& folder : other.include_folders)
                if (std::ranges::count(all.include_folders, folder) == 0) all.include_folders.push_back(folder);
            for (const std::string& name : names)
                includes += fmt::format("#define {} {}\n", name, renamed(index, name));
            includes += fmt::format("#include \"{}\"\n", copy_name(index));
            for (const std::string& name : names) includes += fmt::format("#undef {}\n", name);
        }
        return all;
    }

    /// Renames what the compiler's log says is defined twice. Returns false if that is nothing new.
    bool avoid_clashes_in(const std::string& log) {
        bool has_new = false;
        for (auto& [index, names] : renamed_names_) {
            for (std::size_t at = 0; (at = log.find(modules_[index]->source.name + '(', at)) != std::string::npos;
                 ++at) {
                const std::string line = log.substr(at, log.find('\n', at) - at);
                const std::size_t quote = line.find('"');
                const bool is_clash = line.find("already") != std::string::npos ||
                                      line.find("incompatible with") != std::string::npos ||
                                      line.find("redeclaration") != std::string::npos;
                if (!is_clash || quote == std::string::npos) continue;
                // The quoted text is a name, or a whole declaration such as `const int N` or `float table[4]`.
                const std::string quoted = line.substr(quote + 1, line.find_first_of("\"([", quote + 1) - quote - 1);
                has_new |= names.insert(quoted.substr(quoted.find_last_of(" *&:") + 1)).second;
            }
        }
        return has_new;
    }

    [[nodiscard]] std::map<std::string, VariableId> variables() const {
        std::map<std::string, VariableId> all;
        for (const auto& [index, names] : renamed_names_) {
            for (const ptx::Variable& variable : modules_[index]->ptx.variables) {
                if (variable.is_extern || ptx::is_literal(variable)) continue;
                const std::string name = compile::full_name(variable.name);
                all[names.contains(name) ? renamed(index, name) : name] = {index, name};
            }
        }
        return all;
    }

private:
    /// The folder keeps two files of the same name apart.
    [[nodiscard]] std::string copy_name(ModuleIndex index) const {
        return fmt::format("{}/{}", index + 1, modules_[index]->source.name);
    }

    const Modules& modules_;
    Source own_;
    std::map<ModuleIndex, std::set<std::string>> renamed_names_;  ///< It has an entry for each needed module.
};

void link_module(Runner& runner, const Modules& unlinked, ModuleIndex index, ProgramModule& module,
                 const std::stop_token& stop) {
    LinkedSource linked(unlinked, index);
    while (linked.needs_others()) {
        try {
            module.source = linked.source();
            build_kernels(runner, module.source, stop);
            module.linked_variables = linked.variables();
            return;
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::CompileFailed || !linked.avoid_clashes_in(error.values().front())) throw;
        }
    }
}

}  // namespace

ProgramModules build_modules(Runner& runner, const Project& project, const std::stop_token& stop) {
    Modules unlinked;
    for (Source source : project.files) {
        if (!project.is_one_file()) source.headers[source::linked_files_header] = "";
        compile::Build build = runner.compiler().toolkit().nvcc.empty() ? build_without_nvcc(runner, source, stop)
                                                                        : build_kernels(runner, source, stop);
        unlinked.push_back(std::make_shared<ProgramModule>(std::move(source), std::move(build.module)));
    }
    ProgramModules modules;
    for (ModuleIndex index = 0; index < unlinked.size(); ++index) {
        const auto module = std::make_shared<ProgramModule>(*unlinked[index]);
        if (!module->kernel_names.empty()) link_module(runner, unlinked, index, *module, stop);
        modules.push_back(module);
    }
    return modules;
}

}  // namespace gridlens::record
