#pragma once

#include <QCoreApplication>
#include <QPainter>

#include "ui/views/owners/canvas/scene.h"

namespace gridlens::ui {

/// Paints what lies over the cells, on any painter: labels, the selection, marks of findings, or a message in their
/// place.
struct CanvasMarks {
    Q_DECLARE_TR_FUNCTIONS(CanvasMarks)

public:
    /// The message that is shown in place of the picture, with its title on the first line. Empty if there is none.
    [[nodiscard]] QString message() const;
    void draw_message(QPainter& painter) const;
    /// These do not depend on the pointer. They are slow, and worth caching.
    void draw_labels(QPainter& painter, const Scene& scene) const;
    void draw_marks(QPainter& painter, const Scene& scene) const;
    void draw_pick(QPainter& painter, const Scene& scene, const Pick& pick, bool selected) const;

    const CanvasModels& models;
    CanvasSide side;
    const Viewport& viewport;
    QRect canvas;
    QFont font;
    QString draw_error{};  ///< Why the cells could not be drawn.

private:
    void draw_values(QPainter& painter, const Scene& scene) const;
    void draw_rings(QPainter& painter, const Scene& scene) const;
    void draw_step(QPainter& painter, const Scene& scene) const;
    [[nodiscard]] QRectF box(const Scene& scene, QPoint cell) const;
};

}  // namespace gridlens::ui
