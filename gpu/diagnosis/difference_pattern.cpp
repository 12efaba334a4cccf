#include "gpu/diagnosis/difference_pattern.h"

#include <algorithm>

namespace gridlens {
namespace {

bool is_on_edge(Dim3 shape, std::int64_t element) {
    const Index3 index = shape.unflatten(element);
    for (int axis = 0; axis < shape.rank(); ++axis)
        if (index[axis] == 0 || index[axis] + 1 == shape[axis]) return true;
    return false;
}

/// Whether all but a few elements hold what the element at `source(index)` should. Those few are the ones that a shift
/// brings in from beyond an edge.
bool is_moved(Dim3 shape, std::int64_t exceptions, const ElementsAgree& agree,
              const std::function<std::int64_t(std::int64_t)>& source) {
    const auto elements = static_cast<std::int64_t>(shape.count());
    for (std::int64_t index = 0; index < elements; ++index)
        if (const std::int64_t from = source(index);
            (from < 0 || from >= elements || !agree(index, from)) && --exceptions < 0)
            return false;
    return true;
}

}  // namespace

void find_pattern(Difference& difference, const std::vector<std::int64_t>& wrong, Dim3 shape, Dim3 block,
                  const ElementsAgree& agree) {
    const auto elements = static_cast<std::int64_t>(shape.count());
    const std::int64_t width = shape.x;
    const std::int64_t rows = elements / width;
    const auto set = [&](DifferencePattern pattern, std::int64_t amount = 0) {
        difference.pattern = pattern;
        difference.amount = amount;
    };
    if (wrong.empty() || elements < 8) return;
    for (const std::int64_t shift : {std::int64_t{1}, std::int64_t{-1}, width, -width}) {
        const std::int64_t exceptions = 2 * (std::abs(shift) == 1 ? rows : width);
        // Where no more are wrong than a shift would excuse, the data may just be flat.
        if (std::ssize(wrong) > 2 * exceptions &&
            is_moved(shape, exceptions, agree, [&](std::int64_t index) { return index + shift; }))
            return set(DifferencePattern::Shifted, shift);
    }
    if (shape.rank() == 2 &&
        (is_moved(shape, 0, agree, [&](std::int64_t index) { return index % rows * width + index / rows; }) ||
         is_moved(shape, 0, agree, [&](std::int64_t index) { return index % width * rows + index / width; })))
        return set(DifferencePattern::Transposed);
    if (std::ranges::all_of(wrong, [&](std::int64_t index) { return is_on_edge(shape, index); }) &&
        std::ssize(wrong) < elements / 2)
        return set(DifferencePattern::OnlyEdges);
    if (block.x > 1 && wrong.size() > 1 &&
        std::ranges::all_of(wrong, [&](std::int64_t index) { return index % width % block.x == block.x - 1; }))
        return set(DifferencePattern::OnlyLastOfBlock);
    if (wrong.front() * 16 >= std::min<std::int64_t>(elements, 256) &&
        std::ssize(wrong) * 10 >= (elements - wrong.front()) * 9)
        set(DifferencePattern::OnlyFromSome, wrong.front());
}

}  // namespace gridlens
