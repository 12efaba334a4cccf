#pragma once

#include <QPainter>

#include "ui/canvas/scene.h"

namespace gridlens::ui {

// Each names the cells in sight where they are large enough, and otherwise the blocks.
void draw_data_labels(QPainter& painter, const Scene& scene, const Viewport& viewport);
void draw_thread_labels(QPainter& painter, const Scene& scene, const Viewport& viewport);

}  // namespace gridlens::ui
