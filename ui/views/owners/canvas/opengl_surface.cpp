#include "ui/views/owners/canvas/opengl_surface.h"

#include <QOpenGLContext>
#include <utility>

#include "ui/paint/colours.h"
#include "ui/views/owners/canvas/renderer.h"

namespace gridlens::ui {

OpenGlSurface::OpenGlSurface(std::function<void(Renderer&)> draw, QWidget* parent)
    : QOpenGLWidget(parent), draw_(std::move(draw)) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setUpdateBehavior(PartialUpdate);
}

OpenGlSurface::~OpenGlSurface() {
    if (context() != nullptr) context()->disconnect(this);
    release_renderer();
}

void OpenGlSurface::release_renderer() {
    if (!renderer_) return;
    makeCurrent();
    renderer_.reset();
    doneCurrent();
}

void OpenGlSurface::initializeGL() {
    renderer_ = std::make_unique<Renderer>(*context()->extraFunctions());
    // CUDA must let go of the interop buffer before its context dies.
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, [this] {
        release_renderer();
        update();
    });
    is_stale_ = true;
}

void OpenGlSurface::resizeGL(int /*width*/, int /*height*/) { is_stale_ = true; }

void OpenGlSurface::redraw() {
    is_stale_ = true;
    update();
}

void OpenGlSurface::free_memory() {
    if (!renderer_ || !context()->isValid()) return;
    makeCurrent();
    renderer_->free_memory();
    doneCurrent();
}

void OpenGlSurface::paintEvent(QPaintEvent* event) {
    const auto is_lost = [&] { return context() != nullptr && isValid() && (!context()->isValid() || !renderer_); };
    if (!is_lost()) QOpenGLWidget::paintEvent(event);
    if (is_lost()) Q_EMIT lost();
}

void OpenGlSurface::paintGL() {
    if (!std::exchange(is_stale_, false)) return;
    const QColor background = Colours::current().canvas;
    QOpenGLExtraFunctions& gl = *context()->extraFunctions();
    gl.glClearColor(background.redF(), background.greenF(), background.blueF(), 1);
    gl.glClear(GL_COLOR_BUFFER_BIT);
    draw_(*renderer_);
}

std::size_t OpenGlSurface::bytes_through_host() const {
    return renderer_ ? renderer_->uploader().bytes_through_host() : 0;
}

}  // namespace gridlens::ui
