#pragma once

#include <QPainter>

#include "ui/views/owners/canvas/scene.h"

namespace gridlens::ui {

// Each of these labels the visible cells if they are large enough, and otherwise labels the blocks.
void draw_data_labels(QPainter& painter, const Scene& scene, const Viewport& viewport);
void draw_thread_labels(QPainter& painter, const Scene& scene, const Viewport& viewport);

}  // namespace gridlens::ui
