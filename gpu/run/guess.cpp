#include "gpu/run/guess.h"

#include <algorithm>

#include "gpu/expression/tokens.h"
#include "gpu/lower/compiled_kernel.h"
#include "gpu/run/block_shapes.h"
#include "gpu/run/size_names.h"

namespace gridlens {
namespace {

constexpr std::array<Dim3, 3> usual_sizes{{{1000}, default_picture_size, {64, 48, 32}}};
/// The three sizes of a matrix product differ, so that mixing them up shows.
constexpr Dim3 usual_matrix{256, 192, 128};
/// Enough random values to fill every bin of a histogram.
constexpr std::uint32_t usual_sample_count = 100'000;

int rank_of(const AxisSizes& sizes) { return static_cast<int>(std::ranges::find(sizes, "") - sizes.begin()); }

AxisSizes guard_bounds(const Signature& signature, const ptx::AxisUse& axes) {
    AxisSizes bounds;
    for (int axis = 0; axis < 3; ++axis)
        for (const Parameter& parameter : signature)
            if (parameter.is_integer() &&
                axes.bound[axis] == std::pair(parameter.place, std::int64_t{parameter.offset}))
                bounds[axis] = parameter.name;
    return bounds;
}

/// The arguments that give the data's width, height and depth.
AxisSizes data_sizes(const Signature& signature, const ptx::AxisUse& axes) {
    AxisSizes named{first_with(signature, ParameterRole::Width), first_with(signature, ParameterRole::Height),
                    first_with(signature, ParameterRole::Depth)};
    if (rank_of(named) >= 2) return named;
    AxisSizes bounds = guard_bounds(signature, axes);
    if (rank_of(bounds) >= axes.rank) return bounds;
    std::string count = first_with(signature, ParameterRole::Count);
    if (count.empty()) count = named[0].empty() ? bounds[0] : named[0];
    const std::string other = first_with(signature, ParameterRole::OtherSize);
    // With two axes and one size, the data is a square.
    return {count, axes.rank == 1 || count.empty() ? "" : other.empty() ? count : other, axes.rank == 3 ? count : ""};
}

/// Folds the axes beyond `rank` into the last one that is left.
Dim3 folded(Dim3 size, int rank) {
    for (int axis = 2; axis >= rank; --axis) {
        size[axis - 1] =
            static_cast<std::uint32_t>(std::min(std::uint64_t{size[axis - 1]} * size[axis], max_buffer_elements + 1));
        size[axis] = 1;
    }
    return size;
}

std::optional<Dim3> largest_buffer(const Scenario& scenario, const Signature& signature, bool writable_only) {
    std::optional<Dim3> largest;
    for (const Parameter& parameter : signature) {
        const auto found = scenario.buffers.find(parameter.name);
        if (found == scenario.buffers.end() || (writable_only && parameter.is_const)) continue;
        Dim3 shape = found->second.shape;
        shape.x /= std::max(found->second.channels, 1U);
        if (!largest || shape.count() > largest->count()) largest = shape;
    }
    return largest;
}

class Guesser {
public:
    Guesser(Scenario& scenario, const GivenShape& given, const CompiledKernel& kernel)
        : scenario_(scenario),
          given_(given),
          kernel_(kernel),
          signature_(kernel.signature),
          axes_(kernel.axes),
          sizes_(scenario.sizes),
          guesses_(scenario.guesses) {
        if (sizes_[0].empty()) sizes_ = data_sizes(signature_, axes_);
    }

    void run() {
        guesses_.block = !given_.block;
        guesses_.grid = !given_.grid && scenario_.grid_formula[0].empty();
        scenario_.launch.block = given_.block.value_or(usual_block(axes_.rank));
        const Dim3 size = settle_sizes();
        for (const Parameter& parameter : signature_)
            if (parameter.is_pointer ? guess_buffer(parameter, size) : guess_scalar(parameter))
                guesses_.arguments.insert(parameter.name);
        choose_coverage(size);
        guess_shared_bytes();
        scenario_.grid_fits = guesses_.grid;
        scenario_.launch.grid = given_.grid.value_or(Dim3{});
        scenario_.settle();
    }

private:
    [[nodiscard]] bool is_matrix_product() const {
        return std::ranges::count(signature_, ParameterRole::OtherSize, role_of) != 0 ||
               (!sizes_[1].empty() && sizes_[0] == sizes_[1]) || name_has(kernel_.name, {"mat", "gemm"});
    }

    /// Whether it points to one struct of arrays, and not to a list of them.
    [[nodiscard]] bool points_to_one_struct(const Parameter& pointer) const {
        if (pointer.members.empty()) return false;
        if (pointer.type.bytes != pointer.struct_bytes()) return true;
        const std::vector<source::Token> tokens = source::tokenize(scenario_.source.text);
        for (std::size_t at = 1; at + 1 < tokens.size(); ++at)
            if (tokens[at].is(pointer.name) && !tokens[at - 1].is_any({".", "->"}) &&
                tokens[at + 1].is_any({"[", "+", "+="}))
                return false;
        return true;
    }

    [[nodiscard]] Dim3 likely_size() const {
        const int rank = rank_of(sizes_);
        for (const Parameter& pointer : signature_)
            if (rank <= 1 && points_to_one_struct(pointer) && !scenario_.buffers.contains(pointer.name))
                return {
                    static_cast<std::uint32_t>(std::ranges::max(pointer.members, {}, [](const StructMember& member) {
                                                   return member.shape.count();
                                               }).shape.count())};
        const std::optional<Dim3> buffer = largest_buffer(scenario_, signature_, false);
        // A given buffer sets the size. A one-dimensional buffer counts as one row, unless it has exactly as many
        // elements as the default picture or volume.
        if (buffer &&
            (buffer->rank() >= rank || (sizes_[0] != sizes_[1] && buffer->count() != usual_sizes[rank - 1].count())))
            return folded(*buffer, rank == 0 ? 3 : rank);
        if (rank == 0) return size_without_argument();
        if (rank == 1) {
            const bool counts = std::ranges::any_of(signature_, [](const Parameter& each) {
                return name_has(each.name, {"hist", "bins"});
            });
            return counts ? Dim3{usual_sample_count} : usual_sizes[0];
        }
        if (rank == 3) return sizes_[0] == sizes_[1] ? Dim3{32, 32, 32} : usual_sizes[2];
        if (buffer || !is_matrix_product()) return usual_sizes[1];
        const bool is_square =
            sizes_[0] == sizes_[1] || std::ranges::count(signature_, ParameterRole::Width, role_of) > 1;
        return {usual_matrix.x, is_square ? usual_matrix.x : usual_matrix.y};
    }

    /// A kernel without a size argument is assumed to have no guard, so it gets one element per thread.
    [[nodiscard]] Dim3 size_without_argument() const {
        const Dim3 block = scenario_.launch.block;
        Scenario laid_out = scenario_;
        laid_out.grid_fits = false;
        laid_out.launch.grid = given_.grid.value_or(Dim3{});
        laid_out.settle();
        if ((guesses_.grid && axes_.reads_block_index) || find_broken_limit({laid_out.launch.grid, block}))
            return axes_.rank == 1 ? Dim3{1024} : usual_sizes[axes_.rank - 1];
        Dim3 size;
        for (int axis = 0; axis < 3; ++axis)
            size[axis] = static_cast<std::uint32_t>(
                std::min(std::uint64_t{laid_out.launch.grid[axis]} * block[axis], max_buffer_elements + 1));
        return size;
    }

    /// Gives each size argument a value, and returns the size of the data.
    Dim3 settle_sizes() {
        Dim3 size = likely_size();
        // All blocks of a cooperative launch must fit on the card at once.
        if (kernel_.optimised->syncs_grid && size.rank() > 1 && !largest_buffer(scenario_, signature_, false))
            size = size.rank() == 2 ? Dim3{128, 96} : Dim3{32, 24, 16};
        for (int axis = 0; axis < rank_of(sizes_); ++axis) {
            if (scenario_.scalars.try_emplace(sizes_[axis], std::to_string(size[axis])).second)
                guesses_.arguments.insert(sizes_[axis]);
            size[axis] = scenario_.size_argument(sizes_[axis]).value_or(size[axis]);
        }
        return size;
    }

    bool guess_buffer(const Parameter& parameter, Dim3 size) {
        if (points_to_one_struct(parameter)) {
            const auto elements = static_cast<std::uint32_t>(
                divide_rounding_up<std::uint64_t>(parameter.struct_bytes(), parameter.type.bytes));
            return scenario_.buffers.try_emplace(parameter.name, BufferSpec{{elements}}).second;
        }
        const bool is_grey = parameter.type.bytes == 1 && size.rank() == 2 && parameter.type.name != "bool";
        const bool shows_picture =
            is_grey ||
            (size.rank() == 2 && (parameter.type.is_colour() || name_has(parameter.name, {"image", "img", "pixel"})));
        const auto [entry, is_new] = scenario_.buffers.try_emplace(
            parameter.name, BufferSpec{size, shows_picture ? Fill::Picture : Fill::Random});
        BufferSpec& spec = entry->second;
        if (is_grey && spec.fill == Fill::Picture && spec.channels == 0) spec.channels = 1;
        if (is_new) spec.follows = factor_sizes(parameter);
        if (rank_of(spec.follows) != 0) return is_new;
        if (spec.shape == size) {
            spec.follows = sizes_;
        } else if (spec.channels > 1 && spec.shape == Dim3{size.x * spec.channels, size.y} && rank_of(sizes_) == 2) {
            spec.follows = {sizes_[0] + '*' + std::to_string(spec.channels), sizes_[1]};
        } else if (spec.shape == Dim3{static_cast<std::uint32_t>(size.count())} && rank_of(sizes_) > 1) {
            spec.follows = {product_of_sizes()};
        }
        return is_new;
    }

    /// For a matrix product C = A × B, returns the shape of A or B, which share the inner size that no grid axis
    /// covers. Returns empty formulas for any other buffer or kernel.
    [[nodiscard]] AxisSizes factor_sizes(const Parameter& pointer) const {
        std::vector<std::string> inner;
        std::vector<std::string> pointers;
        for (const Parameter& each : signature_) {
            if (each.is_pointer) pointers.push_back(each.name);
            if ((role_of(each) == ParameterRole::OtherSize || role_of(each) == ParameterRole::Count) &&
                std::ranges::count(sizes_, each.name) == 0)
                inner.push_back(each.name);
        }
        if (inner.size() != 1 || pointers.size() != 3 || rank_of(sizes_) != 2 ||
            first_with(signature_, ParameterRole::OtherSize).empty())
            return {};
        return pointer.name == pointers[0]   ? AxisSizes{inner[0], sizes_[1]}
               : pointer.name == pointers[1] ? AxisSizes{sizes_[0], inner[0]}
                                             : AxisSizes();
    }

    [[nodiscard]] std::string product_of_sizes() const {
        std::string product = sizes_[0];
        for (int axis = 1; axis < rank_of(sizes_); ++axis) product += '*' + sizes_[axis];
        return product;
    }

    /// Returns the formula that an additional size argument should follow, or an empty string.
    [[nodiscard]] std::string tie_for(const Parameter& parameter) const {
        const ParameterRole role = role_of(parameter);
        if (rank_of(sizes_) < 2) return role == ParameterRole::Count ? sizes_[0] : "";
        if (role == ParameterRole::Count && !is_matrix_product()) return product_of_sizes();
        if (role == ParameterRole::Pitch) return usual_pitch(sizes_[0]);
        return role == ParameterRole::Width ? sizes_[0] : role == ParameterRole::Height ? sizes_[1] : "";
    }

    bool guess_scalar(const Parameter& parameter) {
        if (scenario_.scalars.contains(parameter.name)) return false;
        const ParameterRole role = role_of(parameter);
        const bool is_real = !parameter.type.fields.empty() && parameter.type.fields[0].kind == NumberKind::Float;
        const bool is_size =
            role == ParameterRole::Width || role == ParameterRole::Height || role == ParameterRole::Count ||
            (role == ParameterRole::OtherSize && (axes_.rank > 1 || name_has(kernel_.name, {"mat", "gemv"})));
        const std::uint32_t value = is_real                                                            ? 2
                                    : role == ParameterRole::Channels || role == ParameterRole::Window ? 3
                                    : role == ParameterRole::Bins                                      ? 256
                                    : is_size                                                          ? usual_matrix.z
                                                                                                       : 1;
        scenario_.scalars[parameter.name] = std::to_string(value);
        if (const std::string tie = tie_for(parameter); !tie.empty())
            scenario_.scalar_formulas.emplace(parameter.name, tie);
        return true;
    }

    void guess_shared_bytes() {
        if (given_.shared_bytes) return scenario_.set_shared_bytes(*given_.shared_bytes);
        const std::vector<KernelVariable>& arrays = kernel_.optimised->shared;
        const auto dynamic = std::ranges::find(arrays, MemoryKind::DynamicShared, &KernelVariable::memory);
        if (dynamic == arrays.end() || !scenario_.shared_formula.empty()) return;
        scenario_.shared_formula = "blockDim.x*blockDim.y*blockDim.z*" + std::to_string(dynamic->type.bytes);
        guesses_.shared = true;
    }

    void choose_coverage(Dim3 size) {
        if (rank_of(sizes_) == 0) size = largest_buffer(scenario_, signature_, true).value_or(Dim3{});
        scenario_.work_size = folded(size, axes_.rank);
        const AxisSizes bounds = guard_bounds(signature_, axes_);
        for (int axis = 0; axis < axes_.rank; ++axis) {
            // Prefer the size that the guard compares this axis with. In a kernel that goes by column, x runs along the
            // height.
            if (!bounds[axis].empty() && std::ranges::count(sizes_, bounds[axis]) != 0)
                scenario_.grid_covers[axis] = bounds[axis];
            else if (rank_of(sizes_) == axes_.rank)
                scenario_.grid_covers[axis] = sizes_[axis];
            else if (axes_.rank == 1 && rank_of(sizes_) > 1)
                scenario_.grid_covers[axis] = product_of_sizes();
        }
    }

    Scenario& scenario_;
    const GivenShape& given_;
    const CompiledKernel& kernel_;
    const Signature& signature_;
    const ptx::AxisUse& axes_;
    AxisSizes& sizes_;
    Guesses& guesses_;
};

}  // namespace

void guess_the_rest(Scenario& scenario, const GivenShape& given, const CompiledKernel& kernel) {
    Guesser(scenario, given, kernel).run();
}

}  // namespace gridlens
