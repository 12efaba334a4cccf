#include "gpu/examine/guess_score.h"

#include <algorithm>
#include <numeric>

#include "gpu/run/corner_run.h"
#include "gpu/run/runner.h"

namespace gridlens {
namespace {

/// Shrinks the guessed sizes of pictures and matrices. Each keeps its remainder by the tile, and by any usual block.
Scenario shrunk(Scenario scenario, const ptx::AxisUse& axes) {
    const std::uint32_t unit = std::lcm(32U, std::lcm(std::max(axes.tile[0], 1U), std::max(axes.tile[1], 1U)));
    for (const std::string& name : std::set(scenario.sizes.begin(), scenario.sizes.end())) {
        const std::uint32_t size = scenario.size_argument(name).value_or(0);
        const bool is_square = scenario.sizes[0] == scenario.sizes[1];
        // One block for each row is as much work as a matrix. Its rows must stay longer than a block.
        const bool has_block_per_row =
            std::ranges::count(scenario.sizes, scenario.grid_formula[0]) != 0 && !scenario.grid_formula[0].empty();
        const std::uint32_t least = has_block_per_row          ? scenario.launch.block.x + unit
                                    : !is_square && size > 768 ? 96
                                                               : 64;
        const bool is_side = !scenario.sizes[1].empty() || has_block_per_row;
        if (is_side && is_guessed_size(scenario, name) && size > least)
            set_guessed(scenario, name, size - (size - least) / unit * unit);
    }
    return scenario;
}

bool is_quick(const Scenario& scenario) {
    return scenario.launch.threads() <= most_trial_threads &&
           std::ranges::all_of(scenario.buffers,
                               [](const auto& named) { return named.second.shape.count() <= 1 << 21; });
}

std::optional<std::size_t> count_by_running(Runner& runner, const Scenario& scenario, const std::stop_token& stop) {
    constexpr std::size_t refused_launch = 1000;
    RunOptions options;
    options.on_cpu = true;
    options.trace = {.max_steps = 4096, .stall_limit = std::chrono::milliseconds(500)};
    const Outcome outcome = runner.run(scenario, options, stop);
    if (!outcome.trace) return refused_launch;
    if (outcome.trace->stop) return std::nullopt;
    std::size_t faults = 0;
    for (const Finding& finding : outcome.findings) faults += finding.severity() == Severity::Error ? 2 : 1;
    return faults;
}

std::optional<replay::CornerCheck> check_corners_quickly(Runner& runner, const Scenario& scenario,
                                                         std::map<std::string, std::int64_t>& reach,
                                                         const std::stop_token& stop) {
    const Outcome outcome = run_corners(runner, scenario, BuildChoice::Optimised, 1 << 20, stop);
    if (!outcome.corners || !outcome.corners->is_complete) return std::nullopt;
    for (std::size_t index = 0; const Buffer& buffer : outcome.arguments.buffers)
        if (const std::int64_t own = outcome.corners->reach[index++]; !buffer.is_indirect) reach[buffer.name] = own;
    return outcome.corners;
}

}  // namespace

void set_guessed(Scenario& scenario, const std::string& name, std::uint32_t value) {
    scenario.scalars[name] = std::to_string(value);
    scenario.settle();
}

bool is_guessed_size(const Scenario& scenario, const std::string& name) {
    return scenario.guesses.arguments.contains(name) && !scenario.scalar_formulas.contains(name) &&
           scenario.size_argument(name);
}

std::optional<std::size_t> count_faults(Runner& runner, const Scenario& scenario, const std::stop_token& stop) {
    try {
        const Scenario small = shrunk(scenario, runner.kernels().compile(scenario.source, scenario.kernel, stop)->axes);
        const std::optional<std::size_t> faults =
            is_quick(small) ? count_by_running(runner, small, stop) : std::nullopt;
        if (faults || !scenario.sizes[0].empty()) return faults;
        // A kernel without a size argument cannot be shrunk, but its corners show whether it suits its buffers.
        std::map<std::string, std::int64_t> reach;
        const std::optional<replay::CornerCheck> corners = check_corners_quickly(runner, scenario, reach, stop);
        if (!corners) return std::nullopt;
        // On a grid with two axes, each thread has one element of some buffer, or a few.
        const std::uint64_t threads = scenario.launch.threads();
        const bool suits_grid = scenario.launch.block.rank() == 1 || std::ranges::any_of(reach, [&](const auto& named) {
                                    return static_cast<std::uint64_t>(named.second) >= threads - threads / 8 &&
                                           static_cast<std::uint64_t>(named.second) <= 4 * threads;
                                });
        return (suits_grid ? 0 : 1) + 2 * corners->faults.size() + std::ranges::count_if(reach, [&](const auto& named) {
                   const std::uint64_t elements = scenario.buffers.at(named.first).shape.count();
                   return named.second > 1 && static_cast<std::uint64_t>(named.second) < elements - elements / 8;
               });
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::optional<std::map<std::string, std::int64_t>> find_reach(Runner& runner, const Scenario& scenario,
                                                              const std::stop_token& stop) {
    try {
        std::map<std::string, std::int64_t> reach;
        const std::optional<replay::CornerCheck> corners = check_corners_quickly(runner, scenario, reach, stop);
        const auto is_hopeless = [&](const replay::CornerFault& fault) {
            return fault.index < 0 || !reach.contains(fault.buffer);
        };
        return corners && std::ranges::none_of(corners->faults, is_hopeless) ? std::optional(reach) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace gridlens
