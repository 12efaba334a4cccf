#include "ui/views/owners/canvas/data_layout.h"

#include <algorithm>

namespace gridlens::ui {
namespace {

/// Chooses the length of a wrapped vector's rows. It is a power of two, so that indices are easy to read and the usual
/// block sizes line up. It is also long enough that there are few rows, each tall enough to see.
int wrapped_columns(std::uint32_t elements) {
    constexpr std::uint32_t most_rows = 64;
    std::uint32_t columns = 32;
    while (divide_rounding_up(elements, columns) > std::min(most_rows, columns / 8)) columns *= 2;
    return static_cast<int>(std::min(columns, elements));
}

std::int64_t floor_divide(std::int64_t value, std::int64_t divisor) {
    return (value >= 0 ? value : value - divisor + 1) / divisor;
}

}  // namespace

DataLayout::DataLayout(const Trace& trace, const View& view)
    : shape(trace.buffers[view.buffer].buffer.shape),
      launch(trace.launch),
      wrapped(shape.rank() == 1),
      slice(view.slice) {
    columns = wrapped ? wrapped_columns(shape.x) : static_cast<int>(shape.x);
    rows = static_cast<int>(wrapped ? divide_rounding_up<std::uint32_t>(shape.x, columns) : shape.y);
    channels = wrapped ? 1 : static_cast<int>(std::max(trace.buffers[view.buffer].buffer.channels, 1U));
    const std::int64_t per_slice = std::int64_t{shape.x} * shape.y;
    first_element = slice_start = per_slice * slice;
    end_element = slice_start + per_slice;

    const OwnerMap& map = trace.buffers[view.buffer].map(view.direction);
    grid_axes = map.grid_axes;
    if (map.stray.count == 0) return;
    if (slice == 0) first_element = std::min(first_element, map.stray.first);
    if (slice + 1 == shape.z) end_element = std::max(end_element, map.stray.last + 1);
}

QSize DataLayout::spare_extent() const {
    if (!grid_axes) return {0, 0};
    const auto threads_along = [&](int axis) {
        const int grid_axis = (*grid_axes)[axis];
        return std::int64_t{launch.grid[grid_axis]} * launch.block[grid_axis];
    };
    // A grid that is far too large must not shrink the data to a dot.
    const auto bounded = [](std::int64_t cells, int data) {
        return static_cast<int>(std::min<std::int64_t>(cells, 2 * std::int64_t{data} + 8));
    };
    if (wrapped) return {columns, bounded(divide_rounding_up<std::int64_t>(threads_along(0), columns), rows)};
    return {bounded(threads_along(0), columns), bounded(threads_along(1), rows)};
}

ViewExtent DataLayout::extent() const {
    const auto top = static_cast<double>(floor_divide(first_element - slice_start, columns));
    const auto bottom = static_cast<double>(floor_divide(end_element - 1 - slice_start, columns) + 1);
    // A small margin keeps the picture from being rescaled whenever a block shape overhangs the data slightly.
    const QRectF roomy(0, 0, wrapped ? columns : columns * 1.02, wrapped ? rows : rows * 1.02);
    return {roomy | QRectF(0, top, columns, bottom - top) | QRectF({}, spare_extent()), 1.0 / channels, wrapped};
}

std::optional<std::int64_t> DataLayout::element_at(QPoint cell) const {
    const std::int64_t element = slice_start + std::int64_t{cell.y()} * columns + cell.x();
    if (cell.x() < 0 || cell.x() >= columns || element < first_element || element >= end_element) return std::nullopt;
    return element;
}

std::optional<QPoint> DataLayout::cell_of(std::int64_t element) const {
    if (element < first_element || element >= end_element) return std::nullopt;
    const std::int64_t row = floor_divide(element - slice_start, columns);
    return QPoint(static_cast<int>(element - slice_start - row * columns), static_cast<int>(row));
}

std::optional<ThreadId> DataLayout::spare_thread_at(QPoint cell) const {
    if (!grid_axes || !QRect({}, spare_extent()).contains(cell)) return std::nullopt;
    const auto x = static_cast<std::uint32_t>(cell.x());
    const auto y = static_cast<std::uint32_t>(cell.y());
    const Index3 place = wrapped ? Index3{y * columns + x} : Index3{x, y, slice};
    if (shape.contains(place)) return std::nullopt;
    ThreadId id;
    for (int axis = 0; axis < 3; ++axis) {
        const int grid_axis = (*grid_axes)[axis];
        id.block[grid_axis] = place[axis] / launch.block[grid_axis];
        id.thread[grid_axis] = place[axis] % launch.block[grid_axis];
    }
    return launch.contains(id) ? std::optional(id) : std::nullopt;
}

std::optional<QPoint> DataLayout::cell_of_spare(ThreadId thread) const {
    if (!grid_axes || !launch.contains(thread)) return std::nullopt;
    const auto along = [&](int axis) {
        const int grid_axis = (*grid_axes)[axis];
        return static_cast<int>(thread.block[grid_axis] * launch.block[grid_axis] + thread.thread[grid_axis]);
    };
    const QPoint cell = wrapped ? QPoint(along(0) % columns, along(0) / columns) : QPoint(along(0), along(1));
    return spare_thread_at(cell) == thread ? std::optional(cell) : std::nullopt;
}

}  // namespace gridlens::ui
