#pragma once

#include "ui/session/view.h"
#include "ui/views/owners/canvas/viewport.h"

namespace gridlens::ui {

/// Places one z slice of a buffer on the canvas, with a cell for each element and the first element at (0, 0).
///
/// A matrix keeps its rows and columns. A vector would be too thin to see as one row, so it is wrapped like text. Two
/// kinds of cell lie outside the buffer. Stray elements are out-of-bounds indices that the kernel accessed; they
/// continue the rows before the first element and after the last. Spare threads are idle threads of a grid that is
/// larger than the data; each is drawn where its element would have been.
///
/// `cells.glsl` repeats this arithmetic for drawing, so the two must be changed together.
struct DataLayout {
    /// The share of a wrapped row's height that its cells fill. The rest is a gap below them.
    static constexpr double wrapped_row_fill = 0.8;

    DataLayout(const Trace& trace, const View& view);

    [[nodiscard]] ViewExtent extent() const;
    /// The rectangle of the buffer's own elements. A wrapped vector's last row may be short.
    [[nodiscard]] QRect data_cells() const { return {0, 0, columns, rows}; }
    /// The index of the element in that cell. For a stray element it is negative, or past the buffer's end.
    [[nodiscard]] std::optional<std::int64_t> element_at(QPoint cell) const;
    [[nodiscard]] std::optional<QPoint> cell_of(std::int64_t element) const;
    /// The size of the area, from the origin, in which spare threads are drawn.
    [[nodiscard]] QSize spare_extent() const;
    /// The thread whose place in the grid is that cell, if the cell is outside the data.
    [[nodiscard]] std::optional<ThreadId> spare_thread_at(QPoint cell) const;
    [[nodiscard]] std::optional<QPoint> cell_of_spare(ThreadId thread) const;

    Dim3 shape;
    Launch launch;
    bool wrapped = false;
    int columns = 1, rows = 1;
    int channels = 1;  ///< The number of cells that make up one pixel of an image with interleaved channels.
    std::uint32_t slice = 0;
    std::int64_t slice_start = 0;
    std::int64_t first_element = 0, end_element = 0;  ///< The range of this slice, including stray elements.
    /// The grid's axis for each of the buffer's axes. Empty if spare threads have no place; see `OwnerMap::grid_axes`.
    std::optional<std::array<int, 3>> grid_axes;
};

}  // namespace gridlens::ui
