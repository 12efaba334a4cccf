#pragma once

#include "ui/session/view.h"
#include "ui/views/owners/canvas/viewport.h"

namespace gridlens::ui {

/// Places one z slice of a launch's threads on the canvas. Each thread is a cell, and each block is a tile of cells,
/// with a gap of one cell between tiles. A one-dimensional block is wrapped into a row per warp, and a one-dimensional
/// grid into rows that roughly fill the canvas. A thread's slice is `blockIdx.z * blockDim.z + threadIdx.z`.
///
/// `cells.glsl` repeats this arithmetic for drawing, so the two must be changed together.
struct ThreadLayout {
    ThreadLayout(const Trace& trace, const View& view);

    [[nodiscard]] ViewExtent extent() const;
    [[nodiscard]] QSize pitch() const { return tile + QSize(1, 1); }
    [[nodiscard]] std::optional<ThreadId> thread_at(QPoint cell) const;
    /// The gap above a block counts as part of it, because its label is there.
    [[nodiscard]] std::optional<Index3> block_at(QPoint cell) const;
    [[nodiscard]] std::optional<QPoint> cell_of(ThreadId thread) const;

    Launch launch;
    std::uint32_t slice = 0;
    QSize tile;               ///< The size of a tile, in cells.
    QSize tiles;              ///< The number of tiles across and down.
    bool is_listing = false;  ///< Whether each thread gets a whole line, with room for what it printed.
};

}  // namespace gridlens::ui
