#pragma once

#include <QPixmap>
#include <QWidget>

#include "ui/canvas/scene.h"

namespace gridlens::ui {

/// Text and marks over the cells. It is a widget of its own, so that hovering does not shade the cells again.
class Overlay : public QWidget {
    Q_OBJECT

public:
    Overlay(Workspace& workspace, Side side, QWidget* canvas);

    /// Call it when the scene or the viewport has changed.
    void refresh(const Viewport& viewport);
    /// Why the cells could not be drawn, or empty.
    void set_trouble(const QString& trouble);
    /// The text of the card that stands in for the picture, or empty.
    [[nodiscard]] QString message() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void draw_scene(QPainter& painter, const Scene& scene);
    void draw_rings(QPainter& painter, const Scene& scene) const;
    void draw_spot(QPainter& painter, const Scene& scene, const Spot& spot, bool selected) const;
    void draw_step(QPainter& painter, const Scene& scene) const;
    void draw_waiting(QPainter& painter) const;
    void draw_stale(QPainter& painter) const;
    void draw_message(QPainter& painter) const;
    [[nodiscard]] QRectF box(const Scene& scene, QPoint cell) const;

    Workspace& workspace_;
    Side side_;
    Viewport viewport_;
    QPixmap lettering_;  ///< Labels and rulers, kept while only the cursor moves.
    QString trouble_;
};

}  // namespace gridlens::ui
