#include "app/launch_options.h"

#include <QRegularExpression>
#include <cmath>

#include "gpu/run/runner.h"
#include "gpu/source/limits.h"
#include "gpu/source/outline.h"
#include "ui/course/examples.h"
#include "ui/files/project_files.h"
#include "ui/files/scenario_file.h"
#include "ui/files/source_file.h"

namespace gridlens::app {

bool LaunchOptions::changes_launch() const {
    return !kernel.empty() || block || grid || shared || !arguments.empty() || !macros.empty() || reference ||
           !index.empty() || form || no_guard;
}

EngineChoice LaunchOptions::engine_choice() const {
    return engine == "gpu" ? EngineChoice::Gpu : engine == "cpu" ? EngineChoice::Cpu : EngineChoice::Auto;
}

RunOptions LaunchOptions::run_options() const {
    RunOptions options;
    options.build = build == "optimized"    ? BuildChoice::Optimised
                    : build == "as-written" ? BuildChoice::Debug
                                            : BuildChoice::Both;
    if (max_steps) {
        options.trace.max_steps = files::parse_count(*max_steps, "--max-steps");
        options.trace.stall_limit = {};
    }
    return options;
}

BuildTarget LaunchOptions::target() const {
    BuildTarget target;
    if (architecture) {
        static const QRegularExpression capability(R"(^(?:sm_|compute_)?([1-9]\d?)\.?(\d)$)");
        const QRegularExpressionMatch match = capability.match(QString::fromStdString(*architecture));
        if (!match.hasMatch()) throw Error(ErrorKind::BadArchitecture, {*architecture});
        target.architecture = 10 * match.captured(1).toInt() + match.captured(2).toInt();
    }
    if (max_registers) {
        target.register_cap = QString::fromStdString(*max_registers).toInt();
        if (target.register_cap < fewest_registers || target.register_cap > most_thread_registers)
            throw Error(ErrorKind::BadRegisterCap,
                        {*max_registers, std::to_string(fewest_registers), std::to_string(most_thread_registers)});
    }
    return target;
}

files::LaunchRequest LaunchOptions::request() const {
    const QString path = QString::fromStdString(file);
    files::LaunchRequest request{{}, kernel, {}, arguments};
    if (files::is_scenario_file(path)) request.saved = files::read_scenario(path);
    Source& source = request.source;
    source = request.saved  ? request.saved->source
             : file.empty() ? course::examples().front().scenario.source
                            : files::read_source(path, encoding);
    source.encoding = encoding;
    source.macros.insert(source.macros.end(), macros.begin(), macros.end());
    for (const std::string& folder : include_folders) files::add_include_folder(source, QString::fromStdString(folder));
    if ((!index.empty() || form || no_guard) && !source::Outline(source.text).is_formula())
        throw Error(ErrorKind::NotAFormula, {no_guard ? "--no-guard" : form ? "--form" : "--index"});
    if (!index.empty()) source.formula.index = index;
    if (form) source.formula.form = files::parse_count(*form, "--form") - 1;
    if (no_guard) source.formula.is_guarded = false;
    if (block) request.shape.block = files::parse_shape(*block, "--block");
    if (grid) request.shape.grid = files::parse_shape(*grid, "--grid");
    if (shared) request.shape.shared_bytes = files::parse_count(*shared, "--shared");
    return request;
}

Source LaunchOptions::source() const { return request().source; }

bool LaunchOptions::names_project() const {
    return !more_files.empty() || record::is_host_file(file) ||
           files::is_compiled_program(QString::fromStdString(file));
}

QStringList LaunchOptions::project_paths() const {
    QStringList paths{QString::fromStdString(file)};
    for (const std::string& more : more_files) paths << QString::fromStdString(more);
    return paths;
}

Source LaunchOptions::project_settings() const {
    Source settings{.name = {}, .text = {}, .macros = macros, .encoding = encoding};
    for (const std::string& folder : include_folders)
        settings.include_folders.push_back(std::filesystem::absolute(folder).generic_string());
    return settings;
}

record::Project LaunchOptions::project() const {
    return names_project() ? files::read_project(project_paths(), project_settings()) : record::Project{{source()}};
}

QStringList LaunchOptions::inputs(const Source& source) const {
    QStringList paths = files::header_paths(source) << QString::fromStdString(file);
    std::vector<std::string> assignments = arguments;
    assignments.push_back(reference.value_or(""));
    for (const std::string& assignment : assignments)
        if (const std::size_t at = assignment.find("=@"); at != std::string::npos)
            paths << QString::fromStdString(assignment.substr(at + 2));
    return paths;
}

Scenario LaunchOptions::scenario(Runner& runner) const {
    Draft draft = files::as_draft(request());
    source::require_within_limits(draft.source);
    // The command line has no open kernel, so a text with only host code is applied to the window's opening example.
    if (!draft.earlier && source::Outline(draft.source.text).is_host_only())
        draft.source.text += '\n' + course::examples().front().scenario.source.text;
    Scenario scenario = guess_scenario(runner, draft);
    if (reference)
        scenario.reference = files::parse_reference(
            *reference, scenario, runner.kernels().compile(scenario.source, scenario.kernel)->signature);
    if (tolerance) {
        bool is_number = false;
        const double value = QString::fromStdString(*tolerance).toDouble(&is_number);
        if (!is_number || !std::isfinite(value) || value < 0)
            throw Error(ErrorKind::BadScalar, {*tolerance, "--tolerance", "double"});
        if (scenario.reference) scenario.reference->tolerance = value;
    }
    return scenario;
}

}  // namespace gridlens::app
