#pragma once

#include "ui/paint/stage/stage_layout.h"

namespace gridlens::ui {

/// Chooses what a layout shows: its panels and their grids, still without a place or a size. Of a large array, that is
/// the part that the block touches. If that is still too much, it is the part around the latest access. Of more rows
/// than fit in `height`, it is the latest.
void choose_panels(const StageScene& scene, const QFont& font, double height, StageLayout& layout);

}  // namespace gridlens::ui
