#pragma once

#include <QPixmap>
#include <QWidget>

#include "ui/views/owners/canvas/canvas_marks.h"

namespace gridlens::ui {

/// Paints labels, rulers, selection marks and messages over the cells. It is a widget of its own, so that hovering
/// repaints it without running the shader again.
class Overlay : public QWidget {
    Q_OBJECT

public:
    Overlay(const CanvasModels& models, CanvasSide side, QWidget* canvas);

    /// Call it when the scene or the viewport has changed.
    void refresh(const Viewport& viewport);
    /// Sets the reason why the cells could not be drawn. An empty string clears it.
    void set_draw_error(const QString& error);
    /// The lens is for the canvas that the pointer rests on, and is in the way of a drag.
    void allow_lens(bool is_allowed) { has_lens_ = is_allowed; }
    /// The cell in the middle of the lens, if that is shown.
    [[nodiscard]] std::optional<QPoint> magnified_cell(const Scene& scene) const;
    /// The message that is shown in place of the picture, with its title on the first line. Empty if there is none.
    [[nodiscard]] QString message() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void draw_scene(QPainter& painter, const Scene& scene);
    void draw_waiting(QPainter& painter) const;
    void draw_stale(QPainter& painter) const;
    [[nodiscard]] CanvasMarks marks() const { return {models_, side_, viewport_, rect(), font(), draw_error_}; }

    CanvasModels models_;
    CanvasSide side_;
    Viewport viewport_;
    QPixmap label_cache_;  ///< The labels and rulers, cached so that hovering does not draw them again.
    QString draw_error_;
    bool has_lens_ = false;
};

}  // namespace gridlens::ui
