#pragma once

#include "tests/window/window_driver.h"
#include "ui/paint/colours.h"
#include "ui/views/owners/canvas/cell_image.h"

namespace gridlens::test {

/// The share of the cells' pixels in which the picture made without OpenGL clearly differs from the shader's.
inline double share_unlike_the_shader(WindowDriver& desk) {
    constexpr int clear_difference = 24;
    const ui::Viewport& viewport = desk.canvas.viewport();
    const QImage shaded = desk.picture().copy(viewport.area().toRect());
    const ui::Scene scene = ui::Scene::of(ui::CanvasModels::of(desk.session)).value();
    const QImage drawn = ui::draw_cells(scene, viewport, 1, ui::Colours::current().canvas);
    const QRect cells =
        viewport.to_pixels(scene.extent().bounds).translated(-viewport.area().topLeft()).toRect() & drawn.rect();
    int unlike = 0;
    for (int y = cells.top(); y <= cells.bottom(); ++y) {
        for (int x = cells.left(); x <= cells.right(); ++x) {
            const QRgb one = shaded.pixel(x, y);
            const QRgb other = drawn.pixel(x, y);
            unlike +=
                static_cast<int>(std::max({std::abs(qRed(one) - qRed(other)), std::abs(qGreen(one) - qGreen(other)),
                                           std::abs(qBlue(one) - qBlue(other))}) > clear_difference);
        }
    }
    return unlike / static_cast<double>(cells.width() * cells.height());
}

}  // namespace gridlens::test
