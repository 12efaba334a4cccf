#include "gpu/examine/guess_trial.h"

#include <algorithm>
#include <bit>

#include "gpu/examine/constant_sizes.h"
#include "gpu/examine/guess_score.h"
#include "gpu/examine/offset_trial.h"
#include "gpu/examine/size_trial.h"
#include "gpu/run/runner.h"
#include "gpu/run/size_names.h"

namespace gridlens {
namespace {

/// The blocks that the kernel seems to be written for, the likeliest first.
std::vector<Dim3> suggested_blocks(const CompiledKernel& kernel) {
    const ptx::AxisUse& axes = kernel.axes;
    std::vector<Dim3> blocks;
    const auto add = [&](Dim3 block) {
        if (axes.rank == 1) block = {static_cast<std::uint32_t>(std::min<std::uint64_t>(block.count(), UINT32_MAX))};
        // A block that is too large for its tile takes the rows in several turns.
        while (block.count() > max_block_threads && block.y > 2) block.y /= 2;
        if (block.count() > 1 && block.rank() == axes.rank && !find_broken_limit({{}, block}) &&
            std::ranges::count(blocks, block) == 0)
            blocks.push_back(block);
    };
    Dim3 tile{std::max(axes.tile[0], 1U), std::max(axes.tile[1], 1U), std::max(axes.tile[2], 1U)};
    if (const auto bounds = kernel.optimised->limits().launch_bounds) add({static_cast<std::uint32_t>(*bounds)});
    add(tile);
    // The optimiser may merge one axis's factor with others, and tiles are mostly square.
    if (axes.rank == 2 && !axes.scales_block_index && (tile.x == 1 || tile.y == 1))
        tile.x = tile.y = std::max(tile.x, tile.y);
    add(tile);
    for (const KernelVariable& array : kernel.optimised->shared) {
        if (array.shape.count() < 4 || array.memory == MemoryKind::DynamicShared) continue;
        add(array.shape);
        // Padding and halos make a tile a little larger than its block.
        add({std::bit_floor(array.shape.x), std::bit_floor(array.shape.y), std::bit_floor(array.shape.z)});
    }
    // Each thread may handle several of the tile's rows, or two of its elements.
    add(axes.rank == 1 ? Dim3{tile.x / 2} : Dim3{tile.x, tile.y / 4});
    // Matrix instructions need a whole warp.
    for (const KernelFunction& function : kernel.optimised->functions)
        if (std::ranges::any_of(function.code.body, [](const ptx::Instruction& each) {
                return each.fragment_role.kind != ptx::FragmentRole::None;
            }))
            add({warp_size});
    if (!axes.knows_of_threads) blocks.push_back({1});
    return blocks;
}

void fix_grid_by_formula(Scenario& scenario, AxisSizes formulas) {
    scenario.grid_formula = std::move(formulas);
    scenario.grid_fits = false;
    scenario.settle();
}

void round_up_to_tiles(Scenario& scenario, const ptx::AxisUse& axes) {
    for (int axis = 0; axis < axes.rank; ++axis)
        if (const std::string& name = scenario.grid_covers[axis];
            axes.tile[axis] != 0 && is_guessed_size(scenario, name))
            set_guessed(scenario, name,
                        (*scenario.size_argument(name) + axes.tile[axis] - 1) / axes.tile[axis] * axes.tile[axis]);
}

/// Keeps the best of the guesses that it is offered. An earlier one wins a tie.
class BestGuess {
public:
    BestGuess(Runner& runner, Scenario first, bool is_doubtful, std::stop_token stop)
        : runner_(runner),
          stop_(std::move(stop)),
          best_(std::move(first)),
          faults_(count_faults(runner, best_, stop_).value_or(0) + (is_doubtful ? 1 : 0)) {}

    /// With `must_be_clean`, a guess that only has fewer findings is not enough.
    void offer(const Scenario& guess, bool must_be_clean = false) {
        if (is_settled() || guess == best_) return;
        const std::optional<std::size_t> faults = count_faults(runner_, guess, stop_);
        if (!faults || *faults >= (must_be_clean ? 1 : faults_)) return;
        best_ = guess;
        faults_ = *faults;
    }

    [[nodiscard]] bool is_settled() const { return faults_ == 0; }
    [[nodiscard]] const Scenario& scenario() const { return best_; }

private:
    Runner& runner_;
    std::stop_token stop_;
    Scenario best_;
    std::size_t faults_;
};

/// The ways other than a thread for each element in which a kernel may divide its work. `guess` has the block to use.
std::vector<Scenario> other_layouts(const Scenario& guess, const CompiledKernel& kernel) {
    std::vector<Scenario> layouts;
    const ptx::AxisUse& axes = kernel.axes;
    if (!guess.guesses.grid) return layouts;
    if (axes.reads_block_index) {
        if (axes.rank != 1 || axes.scales_block_index || axes.tile[0] != 0) return layouts;
        // One block for each row or column, and then also one thread for each of its elements.
        for (const int axis : {1, 0})
            if (!guess.sizes[axis].empty())
                fix_grid_by_formula(layouts.emplace_back(guess), {guess.sizes[axis], "1", "1"});
        if (!guess.sizes[1].empty() && is_guessed_size(guess, guess.sizes[0])) {
            Scenario narrow = layouts.front();
            narrow.scalar_formulas[guess.sizes[0]] = "blockDim.x";
            narrow.settle();
            layouts.push_back(std::move(narrow));
        }
        return layouts;
    }
    fix_grid_by_formula(layouts.emplace_back(guess), {"1", "1", "1"});
    // Threads that work together may be meant for data that fits one block. Others have likely forgotten `blockIdx`.
    if (!kernel.optimised->has_barriers || !is_guessed_size(guess, guess.sizes[0])) return layouts;
    for (const std::string factor : {"", "2*"}) {
        Scenario small = layouts.front();
        for (int axis = 0; axis < axes.rank; ++axis)
            if (is_guessed_size(small, small.sizes[axis]))
                small.scalar_formulas[small.sizes[axis]] = factor + "blockDim." + "xyz"[axis];
        small.settle();
        layouts.push_back(std::move(small));
    }
    return layouts;
}

/// Offers the guesses that have the block of `guess`. Only the first may be kept without being free of findings.
void offer_layouts(Runner& runner, Scenario guess, const CompiledKernel& kernel, bool is_suggested, BestGuess& best,
                   const std::stop_token& stop) {
    if (guess.sizes[0].empty()) {
        for (const Dim3 grid : grids_from_constants(guess, kernel)) {
            if (best.is_settled()) return;
            Scenario fitted = guess;
            if (guess.guesses.grid)
                fix_grid_by_formula(fitted, {std::to_string(grid.x), std::to_string(grid.y), std::to_string(grid.z)});
            if (grid.count() * guess.launch.block.count() <= 1 << 14) size_buffers_by_trial(runner, fitted, stop);
            if (fit_buffers_to_reach(runner, fitted, stop)) best.offer(fitted, true);
        }
    }
    for (Scenario& layout : guess.sizes[0].empty() ? std::vector<Scenario>() : other_layouts(guess, kernel)) {
        if (best.is_settled()) return;
        size_buffers_by_trial(runner, layout, stop);
        best.offer(layout, true);
    }
    if (best.is_settled() || !is_suggested) return;
    cover_by_tiles(guess, kernel.axes);
    size_buffers_by_trial(runner, guess, stop);
    // A large launch without a size argument is judged by its corners alone, which is too little to prefer it.
    if (guess.sizes[0].empty() && guess.launch.threads() > most_trial_threads) return;
    best.offer(guess, guess.launch.block.count() == 1);
    round_up_to_tiles(guess, kernel.axes);
    best.offer(guess, true);
}

}  // namespace

void cover_by_tiles(Scenario& scenario, const ptx::AxisUse& axes) {
    AxisSizes formulas;
    bool differs = false;
    for (int axis = 0; axis < axes.rank; ++axis) {
        if (scenario.grid_covers[axis].empty() || axes.tile[axis] == 0) return;
        formulas[axis] = '(' + scenario.grid_covers[axis] + " + " + std::to_string(axes.tile[axis] - 1) + ")/" +
                         std::to_string(axes.tile[axis]);
        differs |= axes.tile[axis] != scenario.launch.block[axis];
    }
    if (differs && scenario.guesses.grid) fix_grid_by_formula(scenario, formulas);
}

void guess_by_trial(Runner& runner, Scenario& scenario, const GivenShape& given, const std::stop_token& stop) {
    const std::shared_ptr<const CompiledKernel> kernel =
        runner.kernels().compile(scenario.source, scenario.kernel, stop);
    const auto guess_with = [&, bare = scenario](std::optional<Dim3> block) {
        Scenario guess = bare;
        guess_the_rest(guess, {given.grid, block, given.shared_bytes}, *kernel);
        guess.guesses.block = !given.block;
        return guess;
    };
    const Scenario first = guess_with(given.block);
    scenario = first;
    size_buffers_by_trial(runner, scenario, stop);
    const std::vector<Dim3> blocks = given.block ? std::vector<Dim3>() : suggested_blocks(*kernel);
    // An integer without a known role is guessed to be 1. If it is an offset, only 0 fits buffers of the guessed size.
    std::vector<std::string> offsets;
    for (const Parameter& parameter : kernel->signature)
        if (parameter.is_integer() && role_of(parameter) == ParameterRole::None &&
            is_guessed_size(scenario, parameter.name) && scenario.size_argument(parameter.name) == 1)
            offsets.push_back(parameter.name);
    const bool has_layouts =
        first.sizes[0].empty() ? !first.guesses.arguments.empty() : !other_layouts(first, *kernel).empty();
    // After a loop over the grid, each thread may store a partial result.
    const bool has_grid_loop = kernel->axes.strides_by_grid && first.buffers.size() > 1;
    if (blocks.empty() && offsets.empty() && !has_layouts && !has_grid_loop && !first.guesses.shared &&
        !may_take_offsets(first, kernel->signature))
        return;

    // A kernel with one axis for a matrix would pass a trial with a few blocks, by doing only the first rows.
    const bool takes_rows = has_layouts && !first.sizes[1].empty() && kernel->axes.reads_block_index;
    BestGuess best(runner, scenario, takes_rows, stop);
    if (!best.is_settled())
        if (const std::optional<Scenario> sparse = guess_with_offsets(runner, first, stop)) best.offer(*sparse);
    if (!best.is_settled()) offer_layouts(runner, first, *kernel, false, best, stop);
    for (auto block = blocks.begin(); block != blocks.end() && !best.is_settled(); ++block)
        offer_layouts(runner, guess_with(*block), *kernel, true, best, stop);
    // Two tiles, or the two halves of a double buffer, may share the dynamic shared memory.
    if (first.guesses.shared && !best.is_settled()) {
        Scenario roomy = first;
        roomy.shared_formula += "*2";
        roomy.settle();
        offer_layouts(runner, roomy, *kernel, true, best, stop);
    }
    for (const std::string& name : has_grid_loop ? first.guesses.arguments : std::set<std::string>()) {
        Scenario guess = best.scenario();
        if (!guess.buffers.contains(name)) continue;
        guess.buffers.at(name).follows = {"gridDim.x*blockDim.x"};
        guess.settle();
        best.offer(guess, true);
    }
    for (const std::string& name : offsets) {
        Scenario guess = best.scenario();
        set_guessed(guess, name, 0);
        best.offer(guess, true);
    }
    scenario = best.scenario();
}

std::optional<SizeAssumption> find_size_assumption(Runner& runner, const Scenario& scenario,
                                                   const std::stop_token& stop) {
    const std::shared_ptr<const CompiledKernel> kernel =
        runner.kernels().compile(scenario.source, scenario.kernel, stop);
    SizeAssumption assumption;
    for (int axis = 0; axis < kernel->axes.rank; ++axis) {
        const std::string& name = scenario.grid_covers[axis];
        const std::uint32_t tile = kernel->axes.tile[axis];
        if (tile == 0 || !is_guessed_size(scenario, name) || *scenario.size_argument(name) % tile != 0 ||
            std::ranges::count(assumption.multiples, std::pair(name, tile)) != 0)
            continue;
        Scenario ragged = scenario;
        set_guessed(ragged, name, *scenario.size_argument(name) - 1);
        if (count_faults(runner, ragged, stop).value_or(0) != 0) assumption.multiples.emplace_back(name, tile);
    }
    for (const std::string& name : std::set(scenario.sizes.begin(), scenario.sizes.end()))
        if (const auto formula = scenario.scalar_formulas.find(name);
            formula != scenario.scalar_formulas.end() && scenario.guesses.arguments.contains(name) &&
            formula->second.find("blockDim") != std::string::npos)
            assumption.formulas.insert(*formula);
    return assumption.multiples.empty() && assumption.formulas.empty() ? std::nullopt : std::optional(assumption);
}

}  // namespace gridlens
