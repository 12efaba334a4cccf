#pragma once

#include <QTimer>
#include <QWidget>

#include "ui/views/owners/canvas/scene.h"

namespace gridlens::ui {

class OpenGlSurface;
class Overlay;
class Renderer;

/// Shows the data or the threads as a grid of cells, and turns the mouse and keys into zoom, pan and selection.
///
/// A launch can have millions of cells, which is too many to draw one by one, so no geometry is made for them. For each
/// frame, a `Scene` gathers the trace, the view and a layout from the models. The `Uploader` copies the trace's owner
/// maps and values into integer textures, unchanged. The `Renderer` then draws one triangle over the canvas, and for
/// each pixel `canvas.frag` finds the cell, looks up its thread and picks a colour. So zooming and panning upload
/// nothing. Text and marks are painted on top by the `Overlay`. Without OpenGL 3.3, `draw_cells` takes the place of the
/// shader.
class Canvas : public QWidget {
    Q_OBJECT

public:
    explicit Canvas(const CanvasModels& models, CanvasSide side = CanvasSide::Open, QWidget* parent = nullptr);

    void fit();
    /// Zooms around the selection if that is visible, and otherwise around the middle.
    void zoom(double factor);

    /// Ties the two canvases together, so that zooming or panning either one moves both.
    void link(Canvas& other);

    [[nodiscard]] const Viewport& viewport() const { return viewports_[mode_index_]; }
    [[nodiscard]] const Overlay& overlay() const { return *overlay_; }
    /// Null without OpenGL.
    [[nodiscard]] OpenGlSurface* surface() const { return surface_; }
    [[nodiscard]] bool is_moving() const { return is_moving_; }

protected:
    void resizeEvent(QResizeEvent* event) override;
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
    void draw_with_opengl(Renderer& renderer);
    void draw_in_software();
    /// Shows the error if `draw` fails.
    void draw_scene(const std::function<void(const Scene&)>& draw);
    void show_scene();
    void redraw();
    void move_camera();
    void follow_camera_request();
    void reveal_selection();
    void hover_at(std::optional<QPointF> cursor);
    void select_at(QPointF pixel, bool whole_block);
    void move_selection(QPoint step);
    Viewport& camera() { return viewports_[mode_index_]; }

    CanvasModels models_;
    CanvasSide side_;
    Canvas* linked_ = nullptr;
    std::array<Viewport, 2> viewports_;  ///< One for each `ViewMode`, so that each keeps its zoom and position.
    std::size_t mode_index_ = 0;
    Dim3 shown_shape_;
    OpenGlSurface* surface_ = nullptr;
    Overlay* overlay_;
    std::optional<QImage> cells_;  ///< What `draw_cells` gave, until it is stale.
    std::optional<QPointF> cursor_, pressed_at_;
    bool dragging_ = false;
    QTimer rest_;  ///< Runs for a moment after each move of the camera.
    bool is_moving_ = false, is_coarse_ = false;
};

}  // namespace gridlens::ui
