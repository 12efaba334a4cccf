#pragma once

#include <QPainter>

#include "ui/views/owners/canvas/scene.h"

namespace gridlens::ui {

/// The room that the rulers take from the canvas.
QMargins ruler_margins(const Scene& scene, const QFont& font);

/// The rulers show element indices in the data view, and block indices in the thread view.
void draw_rulers(QPainter& painter, const Scene& scene, const Viewport& viewport);

}  // namespace gridlens::ui
