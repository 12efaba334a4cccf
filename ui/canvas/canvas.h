#pragma once

#include <QOpenGLWidget>
#include <memory>

#include "ui/canvas/scene.h"

namespace gridlens::ui {

class Overlay;
class Renderer;

/// Shows the data or the threads, and turns the mouse and keys into zoom, pan and selection.
class Canvas : public QOpenGLWidget {
    Q_OBJECT

public:
    explicit Canvas(Workspace& workspace, Side side = Side::Open, QWidget* parent = nullptr);
    ~Canvas() override;

    void fit();
    /// Around the selection if that is in sight, or else the middle.
    void zoom(double factor);

    /// From now on, each shows the place that the other is moved to.
    void link(Canvas& other);

    [[nodiscard]] const Viewport& viewport() const { return viewports_[shown_]; }
    [[nodiscard]] const Overlay& overlay() const { return *overlay_; }
    [[nodiscard]] std::size_t bytes_through_host() const;

protected:
    void initializeGL() override;
    void resizeGL(int width, int height) override;
    void paintGL() override;
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void release_renderer();
    void show_scene();
    void redraw();
    void move_camera();
    void reveal_selection();
    void hover_at(std::optional<QPointF> cursor);
    void select_at(QPointF pixel, bool whole_block);
    void move_selection(QPoint step);
    Viewport& camera() { return viewports_[shown_]; }

    Workspace& workspace_;
    Side side_;
    Canvas* linked_ = nullptr;
    std::array<Viewport, 2> viewports_;  ///< By `ViewMode`, so that each view keeps its place.
    std::size_t shown_ = 0;
    Dim3 shown_shape_;
    Overlay* overlay_;
    std::unique_ptr<Renderer> renderer_;
    bool cells_are_stale_ = true;
    std::optional<QPointF> cursor_, pressed_at_;
    bool dragging_ = false;
};

}  // namespace gridlens::ui
