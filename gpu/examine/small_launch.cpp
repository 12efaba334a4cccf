#include "gpu/examine/small_launch.h"

#include <algorithm>
#include <ranges>

#include "gpu/examine/completion.h"
#include "gpu/examine/constant_sizes.h"
#include "gpu/examine/examine.h"
#include "gpu/run/runner.h"
#include "gpu/run/size_names.h"

namespace gridlens {
namespace {

constexpr std::uint32_t most_small_threads = 64, longest_small_row = 64, most_small_elements = 256;

/// A shuffle needs a whole warp.
std::uint32_t small_block_side(const CompiledKernel& kernel, Dim3 block) {
    for (const KernelFunction& function : kernel.optimised->functions)
        if (block.rank() == 1 &&
            std::ranges::count(function.code.body, ptx::Opcode::Shfl, &ptx::Instruction::opcode) != 0)
            return warp_size;
    return block.rank() == 1 ? 8 : block.rank() == 2 ? 4 : 2;
}

std::vector<Dim3> small_blocks(const CompiledKernel& kernel, Dim3 own) {
    std::vector<Dim3> blocks;
    for (std::uint32_t side = small_block_side(kernel, own);; side *= 2) {
        const Dim3 block{std::min(side, own.x), std::min(side, own.y), std::min(side, own.z)};
        if (block == own || block.count() > most_small_threads) break;
        blocks.push_back(block);
    }
    blocks.push_back(own);
    return blocks;
}

bool fits_the_screen(const BufferSpec& spec) {
    return spec.shape.x <= longest_small_row && spec.shape.count() <= most_small_elements;
}

bool is_typed_by_hand(const BufferSpec& spec) { return spec.fill == Fill::Array && fits_the_screen(spec); }

/// Whether neighbouring threads of a vector read the same elements. Then only a block in the middle shows its halo.
bool has_halo(const Outcome& outcome) {
    return outcome.trace && outcome.scenario.launch.block.rank() == 1 &&
           std::ranges::any_of(outcome.trace->buffers, [&](const BufferTrace& each) {
               return each.reads.shared.count != 0 && !each.writes.cells &&
                      each.buffer.shape == outcome.scenario.covered_size() &&
                      each.reads.touched.count == each.buffer.shape.count();
           });
}

enum class Sizes { ThreeTiles, TwoTiles, OneTile, Ragged };

void shrink_sizes(Scenario& scenario, const CompiledKernel& kernel, Sizes sizes) {
    const Dim3 block = scenario.launch.block;
    std::uint32_t tile = kernel.axes.tile[0] > 2 ? kernel.axes.tile[0] : block.x;
    if (block.rank() == 1 && !scenario.sizes[1].empty()) tile = std::min(tile, 4U);
    std::uint32_t size = tile * (sizes == Sizes::OneTile ? 1 : sizes == Sizes::ThreeTiles ? 3 : 2);
    const bool has_typed_data = std::ranges::any_of(scenario.buffers | std::views::values, is_typed_by_hand);
    for (const Parameter& parameter : kernel.signature) {
        const ParameterRole role = role_of(parameter);
        const bool is_size = std::ranges::count(scenario.sizes, parameter.name) != 0 ||
                             (role >= ParameterRole::Width && role <= ParameterRole::Pitch) ||
                             role == ParameterRole::OtherSize;
        if (!is_size || scenario.scalar_formulas.contains(parameter.name)) continue;
        // Ragged sizes also differ from each other, so that mixing them up still shows.
        if (sizes == Sizes::Ragged && size > tile + 1) --size;
        if (scenario.size_argument(parameter.name).value_or(0) > (has_typed_data ? longest_small_row : size))
            scenario.scalars[parameter.name] = std::to_string(size);
    }
    // A loop over the grid shows only if the grid is smaller than the data.
    if (kernel.axes.strides_by_grid && scenario.grid_fits && !scenario.sizes[0].empty()) scenario.fix_grid({});
    if (!scenario.grid_fits || scenario.sizes[0].empty()) {
        for (int axis = 0; axis < 3; ++axis) {
            scenario.work_size[axis] = std::min(scenario.work_size[axis], 2 * block[axis]);
            scenario.launch.grid[axis] = std::min(scenario.launch.grid[axis], 2U);
        }
    }
    scenario.settle();
}

/// Integers that choose an element must stay random, because those are kept below the smallest buffer's size.
void use_small_numbers(Scenario& scenario, const CompiledKernel& kernel, bool also_integers) {
    for (const Parameter& parameter : kernel.signature) {
        if (!parameter.is_pointer || parameter.type.fields.empty() || parameter.type.is_colour()) continue;
        BufferSpec& spec = scenario.buffers.at(parameter.name);
        const bool is_text = parameter.type.bytes == 1 && scenario.source.mentions("'a'");
        const bool is_hard_to_read = spec.fill == Fill::Random || spec.fill == Fill::Picture ||
                                     (spec.fill == Fill::Array && spec.array->numbers() > most_small_elements) ||
                                     (spec.fill == Fill::Iota && scenario.guesses.arguments.contains(parameter.name));
        if (!is_hard_to_read || is_text || (!also_integers && parameter.type.fields[0].kind != NumberKind::Float))
            continue;
        spec = {spec.shape, Fill::Small, nullptr, spec.follows};
    }
    // A filter that the host would have filled is all zeros here.
    for (const KernelVariable& variable : settable_variables(kernel))
        if (variable.memory == MemoryKind::Constant && variable.bytes > variable.type.bytes &&
            std::ranges::all_of(variable.initial, [](std::byte each) { return each == std::byte{}; }))
            scenario.variables.try_emplace(variable.name, BufferSpec{{}, Fill::Small});
}

/// A large buffer of a fixed shape gets the size that the smaller launch uses.
void shrink_fixed_buffers(Runner& runner, Scenario& scenario, const std::stop_token& stop) {
    bool has_any = false;
    for (const auto& [name, spec] : scenario.buffers) {
        if (!spec.follows[0].empty() || fits_the_screen(spec)) continue;
        scenario.guesses.arguments.insert(name);
        has_any = true;
    }
    if (has_any) fit_buffers_to_reach(runner, scenario, stop);
}

using FindingSet = std::set<std::tuple<FindingKind, std::string, int>>;

FindingSet finding_set(const Outcome& outcome) {
    FindingSet set;
    for (const Finding& finding : outcome.findings) set.emplace(finding.kind(), finding.buffer(), finding.where().line);
    return set;
}

/// A new finding is worse than one that is lost, because it blames the kernel for the launch.
std::size_t distance(Runner& runner, const Scenario& candidate, const FindingSet& wanted, const std::stop_token& stop) {
    RunOptions options{.build = BuildChoice::Both, .on_cpu = true};
    options.trace.max_steps = 1 << 16;
    try {
        const FindingSet found = finding_set(examine(runner, candidate, {options, Stage::Check}, stop).outcome);
        const auto kept = static_cast<std::size_t>(
            std::ranges::count_if(found, [&](const auto& each) { return wanted.contains(each); }));
        return 4 * (found.size() - kept) + wanted.size() - kept;
    } catch (const Error&) {
        return SIZE_MAX;
    }
}

/// The block whose sides are the edited constants. Nothing unless each side is one.
std::optional<Dim3> edited_block(Dim3 block, const std::vector<ConstantEdit>& edits) {
    for (int axis = 0; axis < block.rank(); ++axis) {
        const auto edit =
            std::ranges::find(edits, block[axis], [](const ConstantEdit& each) { return each.constant.value; });
        if (edit == edits.end()) return std::nullopt;
        block[axis] = edit->value;
    }
    return block;
}

/// The block and the grid of another tile are guessed afresh. The user's other arguments stay.
Scenario with_edits(Runner& runner, const Scenario& before, const std::vector<ConstantEdit>& edits,
                    const std::stop_token& stop) {
    Scenario scenario;
    scenario.source = before.source;
    for (const ConstantEdit& edit : edits | std::views::reverse)
        scenario.source.text.replace(edit.constant.offset, edit.constant.length, std::to_string(edit.value));
    scenario.kernel = before.kernel;
    scenario.variables = before.variables;
    scenario.reference = before.reference;
    for (const auto& [name, value] : before.scalars)
        if (!before.guesses.arguments.contains(name) && !before.scalar_formulas.contains(name))
            scenario.scalars[name] = value;
    for (const auto& [name, spec] : before.buffers)
        if (is_typed_by_hand(spec)) scenario.buffers[name] = spec;
    complete(runner, scenario, {}, stop);
    return scenario;
}

}  // namespace

bool has_small_block(const Scenario& scenario) { return scenario.launch.block.count() <= most_small_threads; }

bool is_small(const Scenario& scenario) {
    return has_small_block(scenario) && std::ranges::all_of(scenario.buffers | std::views::values, fits_the_screen);
}

std::vector<ConstantEdit> smaller_constants(const Outcome& outcome) {
    const Scenario& scenario = outcome.scenario;
    const Dim3 block = scenario.launch.block;
    const std::uint32_t tile = outcome.kernel->axes.tile[0];
    const std::uint32_t side = small_block_side(*outcome.kernel, block);
    const auto is_data_size = [&](std::uint32_t value) {
        return scenario.sizes[0].empty() && value > longest_small_row / 2 &&
               std::ranges::any_of(scenario.buffers | std::views::values, [&](const BufferSpec& spec) {
                   return spec.shape.x == value || spec.shape.y == value;
               });
    };
    std::vector<ConstantEdit> edits;
    for (const source::NumberConstant& constant : source::find_number_constants(scenario.source.text)) {
        const std::uint32_t old = constant.value;
        std::uint32_t value = old;
        if (old == block.x)
            value = tile > 2 && tile < old ? side + old - tile : side;  // The rest is a halo, which stays.
        else if (old == 2 * block.x || is_data_size(old))
            value = 2 * side;
        else if (old == tile)
            value = side;
        else if (old == block.y && block.y < block.x)
            value = std::max(side * block.y / block.x, 2U);
        if (value < old && !name_has(constant.name, {"warp", "bin", "bank"})) edits.push_back({constant, value});
    }
    return edits;
}

Scenario make_small(Runner& runner, const Outcome& outcome, const std::vector<ConstantEdit>& edits,
                    const std::stop_token& stop) {
    const Scenario start = edits.empty() ? outcome.scenario : with_edits(runner, outcome.scenario, edits, stop);
    const std::shared_ptr<const CompiledKernel> kernel = runner.kernels().compile(start.source, start.kernel, stop);
    const FindingSet wanted = finding_set(outcome);
    Scenario best = start;
    std::size_t least = SIZE_MAX;
    std::vector<Dim3> blocks = small_blocks(*kernel, start.launch.block);
    if (const std::optional<Dim3> block = edited_block(outcome.scenario.launch.block, edits))
        blocks.insert(blocks.begin(), *block);
    for (const Dim3 block : blocks) {
        for (const Sizes sizes :
             {has_halo(outcome) ? Sizes::ThreeTiles : Sizes::TwoTiles, Sizes::OneTile, Sizes::Ragged}) {
            Scenario sized = start;
            sized.launch.block = block;
            if (!edits.empty()) cover_by_tiles(sized, kernel->axes);
            shrink_sizes(sized, *kernel, sizes);
            shrink_fixed_buffers(runner, sized, stop);
            // Vectors stand above each other and side by side, so a second block is shown only if they stay short.
            constexpr std::uint32_t longest_with_two_blocks = 26;
            const bool is_crowded = std::ranges::any_of(sized.buffers, [&](const auto& named) {
                return named.second.shape.x > longest_with_two_blocks &&
                       named.second.shape != start.buffers.at(named.first).shape;
            });
            const std::size_t penalty = sizes <= Sizes::TwoTiles && block.rank() == 1 && is_crowded ? 1 : 0;
            for (const bool also_integers : {true, false}) {
                Scenario candidate = sized;
                use_small_numbers(candidate, *kernel, also_integers);
                const std::size_t found = distance(runner, candidate, wanted, stop);
                if (found == SIZE_MAX || 2 * found + penalty >= least) continue;
                least = 2 * found + penalty;
                best = std::move(candidate);
                if (least == 0) return best;
            }
        }
        if (least <= 1) break;
    }
    if (least == SIZE_MAX || (wanted.empty() && least > 1)) throw Error(ErrorKind::CannotShrink);
    return best;
}

}  // namespace gridlens
