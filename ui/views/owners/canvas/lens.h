#pragma once

#include "ui/views/owners/canvas/scene.h"

class QPainter;

namespace gridlens::ui {

/// Whether the cells are too small to tell threads apart, so that the lens is of use.
bool needs_lens(const Scene& scene, const Viewport& viewport);

/// Where the lens for that cell is drawn: beside the pointer, and inside `canvas`.
QRect lens_rect(const Viewport& viewport, QPoint cell, const QRect& canvas, const QFont& font);

/// Magnifies the elements around `cell`, until each shows the thread that handles it.
void draw_lens(QPainter& painter, const Scene& scene, QPoint cell, const QRect& rect);

}  // namespace gridlens::ui
