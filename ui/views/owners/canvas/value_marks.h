#pragma once

#include <QPainter>

#include "gpu/analysis/findings.h"
#include "gpu/replay/element_inputs.h"
#include "ui/views/owners/canvas/scene.h"

// Draws what the execution log found over the cells, which show only the trace.
namespace gridlens::ui {

/// Draws nothing if the finding is not about what the scene shows.
void draw_finding(QPainter& painter, const Scene& scene, const Viewport& viewport, const Finding& finding);

/// Frames those of the elements that are in the buffer shown.
void draw_elements(QPainter& painter, const Scene& scene, const Viewport& viewport, const replay::ElementSet& elements);

}  // namespace gridlens::ui
