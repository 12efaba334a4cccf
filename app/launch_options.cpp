#include "app/launch_options.h"

namespace gridlens::app {

bool LaunchOptions::describes_launch() const {
    return !file.empty() || !kernel.empty() || block || grid || shared || !arguments.empty() || !macros.empty();
}

EngineChoice LaunchOptions::engine_choice() const {
    return engine == "gpu" ? EngineChoice::Gpu : engine == "cpu" ? EngineChoice::Cpu : EngineChoice::Auto;
}

RunOptions LaunchOptions::run_options() const {
    RunOptions options;
    options.build = build == "optimized"    ? BuildChoice::Optimised
                    : build == "as-written" ? BuildChoice::AsWritten
                                            : BuildChoice::Both;
    if (max_steps) {
        options.trace.max_steps = files::parse_count(*max_steps, "--max-steps");
        options.trace.patience = {};
    }
    return options;
}

files::LaunchRequest LaunchOptions::request(Source source) const {
    source.macros = macros;
    source.include_folders.insert(source.include_folders.end(), include_folders.begin(), include_folders.end());
    files::LaunchRequest request{std::move(source), kernel};
    if (block) request.shape.block = files::parse_shape(*block, "--block");
    if (grid) request.shape.grid = files::parse_shape(*grid, "--grid");
    if (shared) request.shared_bytes = files::parse_count(*shared, "--shared");
    request.arguments = arguments;
    return request;
}

}  // namespace gridlens::app
