#include "gpu/run/guess.h"

#include <algorithm>
#include <cctype>

#include "gpu/model/buffer.h"

namespace gridlens {
namespace {

constexpr std::array<Dim3, 3> usual_blocks{{{256}, {16, 16}, {8, 8, 4}}};
constexpr std::array<Dim3, 3> usual_sizes{{{1000}, default_picture_size, {64, 48, 32}}};
constexpr std::uint32_t usual_matrix_side = 256;

std::string integer_named(const Signature& signature, std::initializer_list<std::string_view> names) {
    for (const Parameter& parameter : signature) {
        std::string plain;
        for (const unsigned char c : parameter.name)
            if (c != '_') plain += static_cast<char>(std::tolower(c));
        if (parameter.is_integer() && std::ranges::count(names, plain) != 0) return parameter.name;
    }
    return {};
}

int rank_of(const AxisSizes& sizes) { return static_cast<int>(std::ranges::find(sizes, "") - sizes.begin()); }

AxisSizes guard_bounds(const Signature& signature, const ptx::AxisUse& axes) {
    AxisSizes bounds;
    for (int axis = 0; axis < 3; ++axis)
        if (const auto index = axes.bound[axis]; index && signature[*index].is_integer())
            bounds[axis] = signature[*index].name;
    return bounds;
}

/// The arguments that give the data's width, height and depth.
AxisSizes data_sizes(const Signature& signature, const ptx::AxisUse& axes) {
    AxisSizes named{integer_named(signature, {"width", "w", "nx", "cols", "columns", "numcols", "ncols"}),
                    integer_named(signature, {"height", "h", "ny", "rows", "numrows", "nrows"}),
                    integer_named(signature, {"depth", "nz"})};
    if (rank_of(named) >= 2) return named;
    AxisSizes bounds = guard_bounds(signature, axes);
    if (rank_of(bounds) >= axes.rank) return bounds;
    std::string count = integer_named(signature, {"n", "size", "count", "length", "len", "num", "numelements"});
    if (count.empty()) count = named[0].empty() ? bounds[0] : named[0];
    // With two axes and one size, the data is a square.
    return {count, axes.rank == 2 ? count : ""};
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
        if (!largest || found->second.shape.count() > largest->count()) largest = found->second.shape;
    }
    return largest;
}

class Guesser {
public:
    Guesser(Scenario& scenario, const GivenShape& given, const Signature& signature, const ptx::AxisUse& axes)
        : scenario_(scenario), given_(given), signature_(signature), axes_(axes), sizes_(data_sizes(signature, axes)) {}

    Guesses run() {
        guesses_.block = !given_.block;
        guesses_.grid = !given_.grid;
        scenario_.launch.block = given_.block.value_or(usual_blocks[axes_.rank - 1]);
        const Dim3 size = settle_sizes();
        for (const Parameter& parameter : signature_) guess_argument(parameter, size);
        choose_coverage(size);
        scenario_.grid_fits = !given_.grid;
        scenario_.launch.grid = given_.grid.value_or(Dim3{});
        scenario_.settle();
        return guesses_;
    }

private:
    [[nodiscard]] Dim3 likely_size() const {
        const int rank = rank_of(sizes_);
        const std::optional<Dim3> buffer = largest_buffer(scenario_, signature_, false);
        // A flat buffer is one row, unless it is just as large as the usual picture or volume.
        if (buffer &&
            (buffer->rank() >= rank || (sizes_[0] != sizes_[1] && buffer->count() != usual_sizes[rank - 1].count())))
            return folded(*buffer, rank == 0 ? 3 : rank);
        if (rank == 0 && given_.grid && !find_broken_limit({*given_.grid, scenario_.launch.block})) {
            // With no size to go by, one element per thread.
            Dim3 size;
            for (int axis = 0; axis < 3; ++axis)
                size[axis] = static_cast<std::uint32_t>(std::min(
                    std::uint64_t{(*given_.grid)[axis]} * scenario_.launch.block[axis], max_buffer_elements + 1));
            return size;
        }
        if (rank == 2 && sizes_[0] == sizes_[1]) return {usual_matrix_side, usual_matrix_side};
        // A kernel without a size has no guard, so its data has to be whole blocks.
        if (rank == 0 && axes_.rank == 1) return {1024};
        return usual_sizes[(rank == 0 ? axes_.rank : rank) - 1];
    }

    /// Gives each size argument a value, and returns the size of the data.
    Dim3 settle_sizes() {
        Dim3 size = likely_size();
        for (int axis = 0; axis < rank_of(sizes_); ++axis) {
            if (scenario_.scalars.try_emplace(sizes_[axis], std::to_string(size[axis])).second) {
                guesses_.arguments.insert(sizes_[axis]);
                guesses_.sizes = true;
            }
            size[axis] = scenario_.size_argument(sizes_[axis]).value_or(size[axis]);
        }
        return size;
    }

    void guess_argument(const Parameter& parameter, Dim3 size) {
        bool guessed = false;
        if (parameter.is_pointer) {
            const bool shows_picture = parameter.type.is_colour() && size.rank() == 2;
            const auto [entry, is_new] = scenario_.buffers.try_emplace(
                parameter.name, BufferSpec{size, shows_picture ? Fill::Picture : Fill::Random});
            if (entry->second.shape == size) entry->second.follows = sizes_;
            guessed = is_new;
        } else {
            const bool is_real = !parameter.type.fields.empty() && parameter.type.fields[0].kind == NumberKind::Float;
            guessed = scenario_.scalars.try_emplace(parameter.name, is_real ? "2" : "1").second;
        }
        if (guessed) guesses_.arguments.insert(parameter.name);
    }

    void choose_coverage(Dim3 size) {
        if (rank_of(sizes_) == 0) size = largest_buffer(scenario_, signature_, true).value_or(Dim3{});
        scenario_.work_size = folded(size, axes_.rank);
        const AxisSizes bounds = guard_bounds(signature_, axes_);
        for (int axis = 0; axis < axes_.rank; ++axis) {
            // The guard knows best which size an axis walks along, as in a kernel that goes by column.
            if (!bounds[axis].empty() && std::ranges::count(sizes_, bounds[axis]) != 0)
                scenario_.grid_covers[axis] = bounds[axis];
            else if (rank_of(sizes_) == axes_.rank)
                scenario_.grid_covers[axis] = sizes_[axis];
        }
    }

    Scenario& scenario_;
    const GivenShape& given_;
    const Signature& signature_;
    const ptx::AxisUse& axes_;
    AxisSizes sizes_;
    Guesses guesses_;
};

}  // namespace

Guesses guess_the_rest(Scenario& scenario, const GivenShape& given, const Signature& signature,
                       const ptx::AxisUse& axes) {
    return Guesser(scenario, given, signature, axes).run();
}

}  // namespace gridlens
