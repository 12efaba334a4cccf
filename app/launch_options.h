#pragma once

#include <QStringList>
#include <optional>
#include <string>
#include <vector>

#include "gpu/compile/resources.h"
#include "gpu/record/project.h"
#include "gpu/run/engine_status.h"
#include "ui/files/launch_request.h"

namespace gridlens::app {

/// The options that the window, `check` and `sweep` share, as they were typed.
struct LaunchOptions {
    std::string file, kernel, index, encoding;
    std::vector<std::string> more_files;  ///< Of a program that has several.
    bool no_guard = false;
    std::optional<std::string> block, grid, shared, max_steps, form, reference, tolerance;
    std::optional<std::string> architecture, max_registers, measurements;
    std::vector<std::string> arguments, macros, include_folders;
    std::string engine = "auto", build = "both";

    /// Whether any of them changes what is launched.
    [[nodiscard]] bool describes_launch() const { return !file.empty() || changes_launch(); }
    /// The same, but ignoring FILE.
    [[nodiscard]] bool changes_launch() const;
    [[nodiscard]] EngineChoice engine_choice() const;
    [[nodiscard]] RunOptions run_options() const;
    [[nodiscard]] BuildTarget target() const;
    [[nodiscard]] Source source() const;
    /// Whether FILE is a built program, a file of host code, or the first of several.
    [[nodiscard]] bool names_project() const;
    [[nodiscard]] QStringList project_paths() const;
    /// What `files::read_project` gives each file.
    [[nodiscard]] Source project_settings() const;
    [[nodiscard]] record::Project project() const;
    /// Every file that the run reads.
    [[nodiscard]] QStringList inputs(const Source& source) const;
    /// The scenario from FILE, or the opening example if no file was given.
    [[nodiscard]] Scenario scenario(Runner& runner) const;

private:
    [[nodiscard]] files::LaunchRequest request() const;
};

}  // namespace gridlens::app
