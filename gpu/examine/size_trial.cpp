#include "gpu/examine/size_trial.h"

#include <algorithm>

#include "gpu/run/runner.h"
#include "gpu/run/size_names.h"
#include "gpu/source/host_lines.h"

namespace gridlens {
namespace {

constexpr std::uint32_t trial_buffer_elements = 1U << 18;
constexpr std::uint32_t largest_element = 64;
constexpr std::uint32_t trial_pitch = 1024;

class SizeTrial {
public:
    SizeTrial(Scenario& scenario, const CompiledKernel& kernel, bool is_square)
        : scenario_(scenario), kernel_(kernel), trial_(scenario) {
        const AxisSizes& sizes = scenario.sizes;
        // These sizes are multiples of the usual block shapes, and their pairwise products all differ.
        const Dim3 small = !sizes[2].empty()   ? Dim3{32, 16, 24}
                           : !sizes[1].empty() ? Dim3{96, is_square ? 96U : 64U}
                                               : Dim3{512};
        for (const Parameter& parameter : kernel.signature) {
            if (parameter.is_pointer) {
                if (!parameter.is_texture) trial_.buffers[parameter.name] = {{trial_buffer_elements}};
            } else if (const auto axis = std::ranges::find(sizes, parameter.name) - sizes.begin(); axis < 3) {
                add_size(parameter.name, small[static_cast<int>(axis)]);
            } else if (role_of(parameter) == ParameterRole::Pitch && !sizes[1].empty()) {
                trial_.set_scalar(parameter.name, std::to_string(trial_pitch));
                pitches_.push_back(parameter.name);
            } else if (role_of(parameter) != ParameterRole::None &&
                       !scenario.scalar_formulas.contains(parameter.name)) {
                const std::uint32_t value = scenario.size_argument(parameter.name).value_or(0);
                if (value > 1)
                    add_size(parameter.name, role_of(parameter) == ParameterRole::Bins || value <= 16 ? value : 160);
            }
        }
        if (sizes[0].empty())
            trial_.work_size = kernel.axes.rank == 1 ? Dim3{2 * scenario.launch.block.x} : Dim3{96, 64};
        if (scenario.guesses.grid && !scenario.grid_formula[0].empty())
            trial_.settle();
        else
            trial_.fit_grid();
    }

    /// Runs the trial, and adds to `sized` each buffer whose shape it settles. Buffers already in `sized` are left
    /// alone. With `only_rows`, only the shapes of `fit_rows` are tried.
    void run(Runner& runner, std::set<std::string>& sized, bool only_rows, const std::stop_token& stop) {
        RunOptions options{.splits_structs = false};
        options.on_cpu = true;
        options.trace = {.max_steps = 4096, .stall_limit = std::chrono::milliseconds(500), .checks_races = false};
        const Outcome outcome = runner.run(trial_, options, stop);
        if (!outcome.trace || outcome.trace->stop) return;
        for (const BufferTrace& traced : outcome.trace->buffers)
            exceeds_one_per_block_ |=
                std::max(traced.reads.touched.count, traced.writes.touched.count) > trial_.launch.grid.count();
        std::uint64_t smallest = trial_buffer_elements;
        for (const BufferTrace& traced : outcome.trace->buffers) {
            if (traced.buffer.is_indirect) continue;
            BufferSpec& spec = scenario_.buffers.at(traced.buffer.name);
            const bool is_guessed = scenario_.guesses.arguments.contains(traced.buffer.name);
            const std::int64_t reach = std::max(traced.reads.touched.last, traced.writes.touched.last) + 1;
            if (sized.contains(traced.buffer.name)) continue;
            if (traced.reads.touched.count + traced.writes.touched.count == 0 || (!is_guessed && !spec.picture) ||
                fit_rows(spec, traced, reach)) {
                sized.insert(traced.buffer.name);
                continue;
            }
            if (!is_guessed || only_rows) continue;
            if (fit_other_shape(spec, traced, reach)) sized.insert(traced.buffer.name);
            // A buffer that is read, and that several threads write in the same place, is probably a sum. Start it at
            // zero.
            if (traced.reads.cells && traced.writes.shared.count != 0 && spec.fill == Fill::Random)
                spec.fill = Fill::Zeros;
            scenario_.settle();
            smallest = std::min(smallest, spec.shape.count());
        }
        scenario_.settle();
        // Random integers stay below the smallest buffer's size. With a tiny buffer they would be mostly zeros, so
        // count upwards instead.
        for (const Buffer& buffer : outcome.arguments.buffers) {
            if (buffer.is_indirect) continue;
            BufferSpec& spec = scenario_.buffers.at(buffer.name);
            if (smallest < 4 && spec.fill == Fill::Random && scenario_.guesses.arguments.contains(buffer.name) &&
                !buffer.type.fields.empty() && buffer.type.fields[0].kind != NumberKind::Float)
                spec.fill = Fill::Iota;
        }
    }

private:
    void add_size(const std::string& name, std::uint32_t value) {
        trial_.set_scalar(name, std::to_string(value));
        size_names_.push_back(name);
    }

    [[nodiscard]] std::int64_t count_of(const AxisSizes& formulas) const {
        std::int64_t count = 1;
        for (const std::string& formula : formulas) count *= trial_.size_argument(formula).value_or(1);
        return count;
    }

    /// Tries the data's own shape, with interleaved channels and with a pitch.
    bool fit_rows(BufferSpec& spec, const BufferTrace& traced, std::int64_t reach) {
        const AxisSizes& sizes = scenario_.sizes;
        if (sizes[0].empty()) return false;
        const std::uint32_t bytes = traced.buffer.type.bytes;
        for (const std::uint32_t channels : {1U, 3U, 4U}) {
            const std::string row = channels == 1 ? sizes[0] : sizes[0] + '*' + std::to_string(channels);
            const auto adopt = [&](const std::string& row_length) {
                const std::int64_t filled =
                    count_of({row_length, sizes[1], sizes[2]}) - count_of({row_length}) + count_of({row});
                if (reach > filled || reach <= filled - channels) return false;
                spec.follows = {row_length, sizes[1], sizes[2]};
                if (bytes == 1 && spec.fill == Fill::Picture) spec.channels = channels;
                return true;
            };
            if (adopt(row)) {
                const bool is_transposed =
                    name_has(kernel_.name, {"transpose"}) && !traced.reads.cells && channels == 1 && !sizes[1].empty();
                if (is_transposed) std::swap(spec.follows[0], spec.follows[1]);
                return true;
            }
            for (const std::string& pitch : pitches_) {
                const bool in_elements = adopt(pitch);
                if (!in_elements && !adopt(pitch + '/' + std::to_string(bytes))) continue;
                // Round the pitch up as `cudaMallocPitch` does.
                if (scenario_.scalar_formulas.contains(pitch))
                    scenario_.scalar_formulas[pitch] =
                        in_elements && bytes > 1 ? usual_pitch(row)
                                                 : '(' + row + '*' + std::to_string(bytes) + " + 511)/512*512";
                return true;
            }
        }
        return false;
    }

    bool fit_other_shape(BufferSpec& spec, const BufferTrace& traced, std::int64_t reach) {
        const bool counts = name_has(traced.buffer.name, {"hist", "bin", "count", "freq"}) &&
                            traced.writes.shared.count != 0 && reach <= 256;
        std::vector<AxisSizes> shapes{AxisSizes{"1"}};
        if (counts) shapes.push_back({first_with(kernel_.signature, ParameterRole::Bins)});
        if (kernel_.axes.reads_block_index && exceeds_one_per_block_)
            shapes.push_back({"gridDim.x", kernel_.axes.rank > 1 ? "gridDim.y" : ""});
        // Without a size argument, a kernel fixes how many elements each thread handles.
        for (const std::string each : {"2", "4"})
            if (scenario_.sizes[0].empty() && kernel_.axes.rank == 1)
                shapes.push_back({each + (kernel_.axes.reads_block_index ? "*gridDim.x*blockDim.x" : "*blockDim.x")});
        // An input that is read without a gap may hold several vectors, one after another.
        const AxisSizes& sizes = scenario_.sizes;
        for (int vectors = 2; vectors <= 8 && !sizes[0].empty() && sizes[1].empty(); ++vectors)
            if (traced.reads.touched.count == reach && !traced.writes.cells)
                shapes.push_back({sizes[0] + '*' + std::to_string(vectors)});
        const AxisSizes& covers = scenario_.grid_covers;
        for (const std::string& one : size_names_) {
            // Many threads that write one row are more likely a wrong index than a short buffer.
            if (traced.writes.shared.count == 0 || kernel_.optimised->can_spin) shapes.push_back({one});
            for (const std::string& other : size_names_)
                if (other == covers[kernel_.axes.rank == 1 ? 0 : 1] || (one == covers[0] && kernel_.axes.rank > 1) ||
                    one == other)
                    shapes.push_back({one, other});
        }
        // A filter or a few bins may have their number as a named constant.
        const bool is_used_whole = traced.reads.shared.count + traced.writes.shared.count != 0 &&
                                   std::max(traced.reads.touched.count, traced.writes.touched.count) == reach;
        for (const auto& [name, value] : source::read_constants(scenario_.source))
            if (is_used_whole && reach < 32 && source::to_integer(value) == reach &&
                (!traced.writes.cells || kernel_.optimised->can_spin))
                shapes.push_back({std::to_string(reach)});
        const auto found = std::ranges::find_if(
            shapes, [&](const AxisSizes& shape) { return !shape[0].empty() && count_of(shape) == reach; });
        if (found == shapes.end() && !counts) return false;
        spec = {{},
                Fill::Random,
                nullptr,
                found != shapes.end() ? *found : AxisSizes{std::to_string(reach > 128 ? 256 : reach)}};
        return true;
    }

    Scenario& scenario_;
    const CompiledKernel& kernel_;
    Scenario trial_;
    std::vector<std::string> size_names_, pitches_;
    bool exceeds_one_per_block_ =
        false;  ///< Whether the kernel touches more elements of some buffer than there are blocks.
};

}  // namespace

void size_buffers_by_trial(Runner& runner, Scenario& scenario, const std::stop_token& stop) {
    const std::shared_ptr<const CompiledKernel> kernel =
        runner.kernels().compile(scenario.source, scenario.kernel, stop);
    bool is_needed = false;
    for (const Parameter& parameter : kernel->signature) {
        if (!parameter.is_pointer) continue;
        // Offsets were sized together with the buffers that they index.
        if (scenario.buffers.at(parameter.name).fill == Fill::Offsets) return;
        if (parameter.type.bytes > largest_element || !parameter.members.empty()) return;
        is_needed |= scenario.guesses.arguments.contains(parameter.name) ||
                     (parameter.type.bytes == 1 && scenario.buffers.at(parameter.name).picture);
    }
    if (!is_needed || find_broken_limit({{}, scenario.launch.block})) return;
    try {
        std::set<std::string> sized;
        // Which texels a kernel reads depends on the texture's shape, and so cannot tell it.
        for (const Parameter& parameter : kernel->signature)
            if (parameter.is_texture) sized.insert(parameter.name);
        SizeTrial(scenario, *kernel, false).run(runner, sized, false, stop);
        // A kernel that mixes up width and height fills its buffers exactly only where the two are equal.
        if (sized.size() < scenario.buffers.size() && !scenario.sizes[1].empty() &&
            first_with(kernel->signature, ParameterRole::OtherSize).empty())
            SizeTrial(scenario, *kernel, true).run(runner, sized, true, stop);
    } catch (const Error&) {
        // Keep the first guess. The real run will report the error.
    }
}

}  // namespace gridlens
