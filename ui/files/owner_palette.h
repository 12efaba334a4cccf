#pragma once

#include <QImage>
#include <array>

#include "gpu/trace/trace.h"

namespace gridlens::files {

/// From Okabe and Ito's colour-blind-safe set. Its reds are left for faults.
constexpr std::array<QRgb, 5> owner_palette{0xff56b4e9, 0xffe69f00, 0xff009e73, 0xfff0e442, 0xff0072b2};
constexpr QRgb unowned_colour = 0xff202020;

/// Differs between any two blocks that touch, also at a corner. `canvas.frag` does the same.
constexpr QRgb block_colour(Index3 block) { return owner_palette[(block.x % 5 + 2 * block.y + 3 * block.z) % 5]; }

/// A pixel per element, by the block of its lowest writer. Slices stand below each other.
QImage draw_owner_map(const Trace& trace, const BufferTrace& buffer);

}  // namespace gridlens::files
