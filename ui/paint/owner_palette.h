#pragma once

#include <QImage>
#include <array>

#include "gpu/trace/trace.h"

namespace gridlens::ui {

/// From Paul Tol's colour-blind-safe light scheme. Strong colours are left for faults.
constexpr std::array<QRgb, 5> owner_palette{0xff77aadd, 0xffeedd88, 0xff44bb99, 0xffffaabb, 0xff99ddff};
constexpr QRgb unowned_colour = 0xff202020;

/// Gives different colours to any two blocks that touch within a slice. A two-dimensional grid gets a chequered pattern
/// of four colours. A one-dimensional grid cycles through five, so that equal colours do not line up in wrapped rows,
/// whose length is a power of two. `block_colour` in `canvas.frag` must match this.
constexpr QRgb block_colour(Index3 block, Dim3 grid) {
    return owner_palette[grid.y == 1 ? (block.x % 5 + 2 * block.z) % 5 : (block.x % 2 + block.y % 2 * 2 + block.z) % 4];
}

/// Draws a pixel for each element, in the colour of its lowest-numbered writer's block. Slices are stacked downwards.
QImage draw_owner_map(const Trace& trace, const BufferTrace& buffer);

}  // namespace gridlens::ui
