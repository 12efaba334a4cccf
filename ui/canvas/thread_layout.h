#pragma once

#include "ui/canvas/viewport.h"
#include "ui/workspace/view.h"

namespace gridlens::ui {

/// Where one z slice of a launch's threads lies on the canvas: a tile per block, with a cell's gap between tiles.
/// `cells.glsl` finds cells the same way.
struct ThreadLayout {
    ThreadLayout(const Trace& trace, const View& view);

    [[nodiscard]] Extent extent() const;
    [[nodiscard]] QSize pitch() const { return tile + QSize(1, 1); }
    [[nodiscard]] std::optional<ThreadId> thread_at(QPoint cell) const;
    /// Also for the gap above a block, where its label stands.
    [[nodiscard]] std::optional<Index3> block_at(QPoint cell) const;
    [[nodiscard]] std::optional<QPoint> cell_of(ThreadId thread) const;

    Launch launch;
    std::uint32_t slice = 0;
    QSize tile;               ///< A one-dimensional block has a row per warp.
    QSize tiles;              ///< A one-dimensional grid is wrapped.
    bool is_listing = false;  ///< One thread per line, with room for what it printed.
};

}  // namespace gridlens::ui
