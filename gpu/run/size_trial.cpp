#include "gpu/run/size_trial.h"

#include <algorithm>

#include "gpu/run/runner.h"
#include "gpu/run/size_names.h"

namespace gridlens {
namespace {

constexpr std::uint32_t roomy_size = 1U << 18;
constexpr std::uint32_t largest_element = 64;
constexpr std::uint32_t trial_pitch = 1024;

class SizeTrial {
public:
    SizeTrial(Scenario& scenario, const CompiledKernel& kernel, bool is_square)
        : scenario_(scenario), kernel_(kernel), trial_(scenario) {
        const AxisSizes& sizes = scenario.sizes;
        // Whole blocks of any usual shape, and no product of two of them equals another.
        const Dim3 small = !sizes[2].empty()   ? Dim3{32, 16, 24}
                           : !sizes[1].empty() ? Dim3{96, is_square ? 96U : 64U}
                                               : Dim3{512};
        for (const Parameter& parameter : kernel.signature) {
            if (parameter.is_pointer) {
                trial_.buffers[parameter.name] = {{roomy_size}};
            } else if (const auto axis = std::ranges::find(sizes, parameter.name) - sizes.begin(); axis < 3) {
                add_size(parameter.name, small[static_cast<int>(axis)]);
            } else if (role_of(parameter) == Role::Pitch && !sizes[1].empty()) {
                trial_.set_scalar(parameter.name, std::to_string(trial_pitch));
                pitches_.push_back(parameter.name);
            } else if (role_of(parameter) != Role::None && !scenario.ties.contains(parameter.name)) {
                const std::uint32_t value = scenario.size_argument(parameter.name).value_or(0);
                if (value > 1) add_size(parameter.name, role_of(parameter) == Role::Bins || value <= 16 ? value : 160);
            }
        }
        if (sizes[0].empty())
            trial_.work_size = kernel.axes.rank == 1 ? Dim3{2 * scenario.launch.block.x} : Dim3{96, 64};
        trial_.fit_grid();
    }

    /// Adds to `sized` the buffers that it finds a shape for, and leaves those in it alone. With `only_rows` it tries
    /// just the data's own shape.
    void run(Runner& runner, std::set<std::string>& sized, bool only_rows, const std::stop_token& stop) {
        RunOptions options;
        options.on_cpu = true;
        options.trace = {.max_steps = 4096, .patience = std::chrono::milliseconds(500), .checks_order = false};
        const Outcome outcome = runner.run(trial_, options, stop);
        if (!outcome.trace || outcome.trace->stop) return;
        for (const BufferTrace& traced : outcome.trace->buffers)
            fills_more_ |=
                std::max(traced.reads.touched.count, traced.writes.touched.count) > trial_.launch.grid.count();
        std::uint64_t smallest = roomy_size;
        for (const BufferTrace& traced : outcome.trace->buffers) {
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
            // Sums start from nothing.
            if (traced.reads.cells && traced.writes.shared.count != 0 && spec.fill == Fill::Random)
                spec.fill = Fill::Zeros;
            scenario_.settle();
            smallest = std::min(smallest, spec.shape.count());
        }
        scenario_.settle();
        // Random integers stay below the smallest buffer's size, which would leave little but zeros.
        for (const Buffer& buffer : outcome.arguments.buffers) {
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
                // As cudaMallocPitch rounds.
                if (scenario_.ties.contains(pitch))
                    scenario_.ties[pitch] = in_elements && bytes > 1
                                                ? '(' + row + " + 31)/32*32"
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
        if (counts) shapes.push_back({first_with(kernel_.signature, Role::Bins)});
        if (kernel_.axes.reads_block_index && fills_more_)
            shapes.push_back({"gridDim.x", kernel_.axes.rank > 1 ? "gridDim.y" : ""});
        const AxisSizes& covers = scenario_.grid_covers;
        for (const std::string& one : size_names_) {
            // Many threads that write one row are more likely a wrong index than a short buffer.
            if (traced.writes.shared.count == 0 || kernel_.optimised->can_spin) shapes.push_back({one});
            for (const std::string& other : size_names_)
                if (other == covers[kernel_.axes.rank == 1 ? 0 : 1] || (one == covers[0] && kernel_.axes.rank > 1) ||
                    one == other)
                    shapes.push_back({one, other});
        }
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
    bool fills_more_ = false;  ///< Whether any buffer has more than an element per block.
};

}  // namespace

void size_buffers_by_trial(Runner& runner, Scenario& scenario, const std::stop_token& stop) {
    const std::shared_ptr<const CompiledKernel> kernel = runner.compile(scenario.source, scenario.kernel, stop);
    bool is_needed = false;
    for (const Parameter& parameter : kernel->signature) {
        if (!parameter.is_pointer) continue;
        if (parameter.type.bytes > largest_element) return;
        is_needed |= scenario.guesses.arguments.contains(parameter.name) ||
                     (parameter.type.bytes == 1 && scenario.buffers.at(parameter.name).picture);
    }
    if (!is_needed || find_broken_limit({{}, scenario.launch.block})) return;
    try {
        std::set<std::string> sized;
        SizeTrial(scenario, *kernel, false).run(runner, sized, false, stop);
        // A kernel that mixes up width and height fills its buffers exactly only where the two are equal.
        if (sized.size() < scenario.buffers.size() && !scenario.sizes[1].empty() &&
            first_with(kernel->signature, Role::OtherSize).empty())
            SizeTrial(scenario, *kernel, true).run(runner, sized, true, stop);
    } catch (const Error&) {
        // The first guess stands, and the real run says what is wrong.
    }
}

}  // namespace gridlens
