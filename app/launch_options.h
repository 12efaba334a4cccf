#pragma once

#include <QStringList>
#include <optional>
#include <string>
#include <vector>

#include "gpu/compile/resources.h"
#include "gpu/run/engine_status.h"
#include "ui/files/launch_request.h"

namespace gridlens::app {

/// The options that the window, `check` and `sweep` share, as they were typed.
struct LaunchOptions {
    std::string file, kernel, index, encoding;
    bool no_guard = false;
    std::optional<std::string> block, grid, shared, max_steps, form, reference, tolerance;
    std::optional<std::string> architecture, max_registers, measurements;
    std::vector<std::string> arguments, macros, include_folders;
    std::string engine = "auto", build = "both";

    /// Whether any of them changes what is launched.
    [[nodiscard]] bool describes_launch() const { return !file.empty() || changes_launch(); }
    /// The same, but for FILE.
    [[nodiscard]] bool changes_launch() const;
    [[nodiscard]] EngineChoice engine_choice() const;
    [[nodiscard]] RunOptions run_options() const;
    [[nodiscard]] Target target() const;
    [[nodiscard]] Source source() const;
    /// Every file that the run reads.
    [[nodiscard]] QStringList inputs(const Source& source) const;
    /// From FILE, or without one from the opening example.
    [[nodiscard]] Scenario scenario(Runner& runner) const;

private:
    [[nodiscard]] files::LaunchRequest request() const;
};

}  // namespace gridlens::app
