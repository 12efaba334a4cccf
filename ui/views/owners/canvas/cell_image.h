#pragma once

#include <QImage>

#include "ui/views/owners/canvas/scene.h"

namespace gridlens::ui {

/// Draws the cells within the viewport's area without OpenGL, at `scale` pixels for each of the viewport's. It follows
/// `canvas.frag`, and a test holds the two against each other. Call it within `RunModel::read_trace`.
QImage draw_cells(const Scene& scene, const Viewport& viewport, double scale, const QColor& background);

}  // namespace gridlens::ui
