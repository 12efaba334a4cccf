#pragma once

#include <QImage>
#include <array>

#include "gpu/trace/trace.h"

namespace gridlens::files {

/// From Paul Tol's colour-blind-safe light scheme. Strong colours are left for faults.
constexpr std::array<QRgb, 5> owner_palette{0xff77aadd, 0xffeedd88, 0xff44bb99, 0xffffaabb, 0xff99ddff};
constexpr QRgb unowned_colour = 0xff202020;

/// Differs between any two blocks of a slice that touch. A plane gets a calm check of four colours. A line of blocks
/// gets five, so that they do not stack up in rows whose length is a power of two. `canvas.frag` does the same.
constexpr QRgb block_colour(Index3 block, Dim3 grid) {
    return owner_palette[grid.y == 1 ? (block.x % 5 + 2 * block.z) % 5 : (block.x % 2 + block.y % 2 * 2 + block.z) % 4];
}

/// A pixel per element, by the block of its lowest writer. Slices stand below each other.
QImage draw_owner_map(const Trace& trace, const BufferTrace& buffer);

}  // namespace gridlens::files
