#pragma once

#include <QOpenGLWidget>
#include <functional>
#include <memory>

namespace gridlens::ui {

class Renderer;

/// The part of a canvas that OpenGL draws. It keeps its picture until `redraw`, so what lies on top can change cheaply.
class OpenGlSurface : public QOpenGLWidget {
    Q_OBJECT

public:
    /// `draw` is called with the context current, and the picture cleared.
    OpenGlSurface(std::function<void(Renderer&)> draw, QWidget* parent);
    ~OpenGlSurface() override;

    void redraw();
    void free_memory();
    [[nodiscard]] std::size_t bytes_through_host() const;

Q_SIGNALS:
    /// The graphics driver has reset OpenGL.
    void lost();

protected:
    void initializeGL() override;
    void resizeGL(int width, int height) override;
    void paintGL() override;
    void paintEvent(QPaintEvent* event) override;

private:
    void release_renderer();

    std::function<void(Renderer&)> draw_;
    std::unique_ptr<Renderer> renderer_;
    bool is_stale_ = true;
};

}  // namespace gridlens::ui
