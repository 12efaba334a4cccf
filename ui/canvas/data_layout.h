#pragma once

#include "ui/canvas/viewport.h"
#include "ui/workspace/view.h"

namespace gridlens::ui {

/// Where one slice of a buffer lies on the canvas, with the stray accesses and the spare threads around it.
/// `cells.glsl` finds cells the same way.
struct DataLayout {
    /// The share of a wrapped row that is not the gap below it.
    static constexpr double wrapped_row_fill = 0.8;

    DataLayout(const Trace& trace, const View& view);

    [[nodiscard]] Extent extent() const;
    /// The rectangle of the buffer's own elements. A wrapped vector's last row may be short.
    [[nodiscard]] QRect data_cells() const { return {0, 0, columns, rows}; }
    /// Also the indices before and after the buffer, as far as accesses went there.
    [[nodiscard]] std::optional<std::int64_t> element_at(QPoint cell) const;
    [[nodiscard]] std::optional<QPoint> cell_of(std::int64_t element) const;
    /// How far from the origin spare threads are drawn.
    [[nodiscard]] QSize spare_extent() const;
    /// The thread whose place in the grid is this cell outside the data.
    [[nodiscard]] std::optional<ThreadId> spare_thread_at(QPoint cell) const;
    [[nodiscard]] std::optional<QPoint> cell_of_spare(ThreadId thread) const;

    Dim3 shape;
    Launch launch;
    bool wrapped = false;
    int columns = 1, rows = 1;
    int channels = 1;  ///< Cells per pixel.
    std::uint32_t slice = 0;
    std::int64_t slice_start = 0;
    std::int64_t first_element = 0, end_element = 0;  ///< Of this slice, strays included.
    std::optional<std::array<int, 3>> grid_axes;
};

}  // namespace gridlens::ui
