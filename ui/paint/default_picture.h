#pragma once

#include <stop_token>

#include "gpu/model/scenario.h"

namespace gridlens::ui {

/// Draws the built-in input image, a bridge at dawn. It is made to reveal index bugs: its lettering shows a flip, and
/// its cables and deck show a shear or a gap.
Picture draw_default_picture(std::uint32_t width, std::uint32_t height, const std::stop_token& stop = {});

}  // namespace gridlens::ui
