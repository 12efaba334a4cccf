#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gpu/run/engine_status.h"
#include "ui/files/launch_request.h"

namespace gridlens::app {

/// The options that the window and `check` share, as they were typed.
struct LaunchOptions {
    std::string file, kernel;
    std::optional<std::string> block, grid, shared, max_steps;
    std::vector<std::string> arguments, macros, include_folders;
    std::string engine = "auto", build = "both";

    /// Whether any of them changes what is launched.
    [[nodiscard]] bool describes_launch() const;
    [[nodiscard]] EngineChoice engine_choice() const;
    [[nodiscard]] RunOptions run_options() const;
    [[nodiscard]] files::LaunchRequest request(Source source) const;
};

}  // namespace gridlens::app
