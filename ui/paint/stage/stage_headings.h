#pragma once

#include "ui/paint/figure.h"
#include "ui/paint/stage/stage_layout.h"

namespace gridlens::ui {

/// Adds what stands around the cells: names, the labels of rows, indices, and a small map for an array that is shown in
/// part.
void draw_headings(const StageScene& scene, const StageLayout& layout, const QFont& font, Figure& figure);

}  // namespace gridlens::ui
