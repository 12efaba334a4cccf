#include "ui/canvas/canvas.h"

#include <QApplication>
#include <QMouseEvent>
#include <QOpenGLContext>
#include <cmath>
#include <utility>

#include "ui/canvas/overlay.h"
#include "ui/canvas/renderer.h"
#include "ui/canvas/rulers.h"
#include "ui/style/colours.h"
#include "ui/style/widgets.h"
#include "ui/wording/errors.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

constexpr double zoom_per_notch = 1.3;

QPointF middle_of(QPoint cell) { return QPointF(cell) + QPointF(0.5, 0.4); }

}  // namespace

Canvas::Canvas(Workspace& workspace, Side side, QWidget* parent)
    : QOpenGLWidget(parent), workspace_(workspace), side_(side), overlay_(new Overlay(workspace, side, this)) {
    setAccessibleName(side == Side::Open ? tr("Canvas") : tr("Second canvas"));
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
    setMinimumSize(160, 120);
    // The cells stay in the framebuffer while only the overlay changes.
    setUpdateBehavior(PartialUpdate);
    for (const auto changed :
         {&Workspace::outcome_changed, &Workspace::view_changed, &Workspace::selection_changed,
          &Workspace::detail_changed, side == Side::Open ? &Workspace::playback_changed : &Workspace::rival_changed})
        connect(&workspace, changed, this, &Canvas::show_scene);
    connect(&workspace, &Workspace::review_changed, this, [this] {
        if (workspace_.view().lights_differences) show_scene();
    });
    connect(&workspace, &Workspace::profile_changed, this, [this] {
        if (workspace_.view().colouring == Colouring::Waste) show_scene();
    });
    connect(&workspace, &Workspace::kernel_changed, this, [this] {
        viewports_ = {};
        show_scene();
    });
    if (side == Side::Open) connect(&workspace, &Workspace::reveal_requested, this, &Canvas::reveal_selection);
}

Canvas::~Canvas() {
    if (context() != nullptr) context()->disconnect(this);
    release_renderer();
}

void Canvas::release_renderer() {
    if (!renderer_) return;
    makeCurrent();
    renderer_.reset();
    doneCurrent();
}

void Canvas::initializeGL() {
    renderer_ = std::make_unique<Renderer>(*context()->extraFunctions());
    // CUDA must let go of the interop buffer before its context dies.
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, [this] {
        release_renderer();
        update();
    });
    cells_are_stale_ = true;
}

void Canvas::resizeGL(int /*width*/, int /*height*/) {
    overlay_->setGeometry(rect());
    show_scene();
}

void Canvas::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange || event->type() == QEvent::PaletteChange ||
        event->type() == QEvent::StyleChange)
        show_scene();
    QOpenGLWidget::changeEvent(event);
}

/// The second canvas is seldom needed again, and its textures are as large as the first one's.
void Canvas::hideEvent(QHideEvent* /*event*/) {
    if (side_ != Side::Rival || !renderer_ || !context()->isValid()) return;
    makeCurrent();
    renderer_->free_memory();
    doneCurrent();
}

void Canvas::show_scene() {
    shown_ = static_cast<std::size_t>(workspace_.view().mode);
    if (const std::optional<Scene> scene = Scene::of(workspace_, side_)) {
        camera().set_area(rect().marginsRemoved(ruler_margins(*scene, font())));
        // A zoom into one buffer means nothing in another of a different shape.
        if (const DataLayout* layout = scene->data();
            layout != nullptr && std::exchange(shown_shape_, layout->shape) != layout->shape)
            camera().fit();
        camera().set_extent(scene->extent());
        if (side_ == Side::Rival && linked_ != nullptr) camera().follow(linked_->viewport());
    }
    redraw();
}

void Canvas::redraw() {
    cells_are_stale_ = true;
    overlay_->refresh(viewport());
    if (side_ == Side::Open || cursor_) hover_at(cursor_);
    update();
}

void Canvas::link(Canvas& other) {
    linked_ = &other;
    other.linked_ = this;
}

void Canvas::move_camera() {
    if (linked_ != nullptr && linked_->isVisible()) {
        linked_->camera().follow(viewport());
        linked_->redraw();
    }
    redraw();
}

void Canvas::paintEvent(QPaintEvent* event) {
    const auto is_lost = [&] { return context() != nullptr && isValid() && (!context()->isValid() || !renderer_); };
    if (!is_lost()) QOpenGLWidget::paintEvent(event);
    if (!is_lost()) return;
    overlay_->set_trouble(wording::describe(Error(Problem::OpenGlLost)));
    Q_EMIT workspace_.opengl_lost();
}

void Canvas::paintGL() {
    if (!std::exchange(cells_are_stale_, false)) return;
    const QColor background = Colours::current().canvas;
    QOpenGLExtraFunctions& gl = *context()->extraFunctions();
    gl.glClearColor(background.redF(), background.greenF(), background.blueF(), 1);
    gl.glClear(GL_COLOR_BUFFER_BIT);

    Uploader& uploader = renderer_->uploader();
    uploader.use_card(workspace_.engine() ? workspace_.engine()->card : nullptr);
    workspace_.set_display_path(uploader.path(), uploader.why_no_interop());
    const std::optional<Scene> scene = Scene::of(workspace_, side_);
    if (!scene) return;
    workspace_.read_trace([&] {
        try {
            renderer_->draw(*scene, viewport(), size(), devicePixelRatio());
            overlay_->set_trouble({});
        } catch (const Error& error) {
            if (error.problem() == Problem::CardFailed) throw;
            overlay_->set_trouble(wording::describe(error));
        }
    });
}

std::size_t Canvas::bytes_through_host() const { return renderer_ ? renderer_->uploader().bytes_through_host() : 0; }

void Canvas::fit() {
    camera().fit();
    move_camera();
}

void Canvas::zoom(double factor) {
    QPointF anchor = viewport().area().center();
    const std::optional<Scene> scene = Scene::of(workspace_, side_);
    workspace_.read_trace([&] {
        const std::optional<QPoint> cell = scene ? scene->cell_of(workspace_.selection().spot) : std::nullopt;
        if (cell && viewport().visible_cells().contains(*cell)) anchor = viewport().to_pixels(middle_of(*cell));
    });
    camera().zoom(factor, anchor);
    move_camera();
}

void Canvas::reveal_selection() {
    const std::optional<Scene> scene = Scene::of(workspace_, side_);
    workspace_.read_trace([&] {
        if (const auto cell = scene ? scene->cell_of(workspace_.selection().spot) : std::nullopt)
            camera().centre_on(middle_of(*cell), em(this, scene->data() != nullptr ? 5 : 2.4));
    });
    move_camera();
}

void Canvas::hover_at(std::optional<QPointF> cursor) {
    cursor_ = cursor;
    const std::optional<Scene> scene = Scene::of(workspace_, side_);
    Spot spot;
    if (scene && cursor && viewport().area().contains(*cursor))
        workspace_.read_trace([&] { spot = scene->spot_at(viewport().cell_at(*cursor)); });
    workspace_.hover(spot);
}

void Canvas::select_at(QPointF pixel, bool whole_block) {
    hover_at(pixel);
    Selection selection{workspace_.hovered(), workspace_.selection().lit};
    const std::optional<Scene> scene = Scene::of(workspace_, side_);
    if (scene && scene->threads() != nullptr && selection.spot.empty()) {
        // The label above a block picks the block.
        if (const auto block = scene->threads()->block_at(viewport().cell_at(pixel)))
            selection.spot.thread = ThreadId{*block, {0, 0, scene->view.slice % scene->trace.launch.block.z}};
        whole_block = true;
    }
    if (selection.spot.empty())
        selection = {};
    else if (whole_block)
        selection.lit = Scope::Block;
    else if (selection.spot.thread && selection.lit == Scope::Nothing)
        selection.lit = Scope::Thread;
    workspace_.select(selection);
}

void Canvas::move_selection(QPoint step) {
    const std::optional<Scene> scene = Scene::of(workspace_, side_);
    if (!scene) return;
    workspace_.read_trace([&] {
        const std::optional<QPoint> from = scene->cell_of(workspace_.selection().spot);
        QPoint to = from ? *from + step : viewport().visible_cells().center();
        if (scene->spot_at(to).empty()) to += step;  // over the gap between blocks
        const Spot spot = scene->spot_at(to);
        if (spot.empty()) return;
        if (!viewport().area().contains(viewport().to_pixels(middle_of(to))))
            camera().pan(viewport().area().center() - viewport().to_pixels(middle_of(to)));
        cursor_.reset();
        move_camera();
        workspace_.select({spot, workspace_.selection().lit});
    });
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    pressed_at_ = cursor_ = event->position();
    dragging_ = false;
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    if (!pressed_at_ || event->buttons() == Qt::NoButton) return hover_at(event->position());
    if (!dragging_ && (event->position() - *pressed_at_).manhattanLength() < QApplication::startDragDistance() / 2.0)
        return;
    dragging_ = true;
    setCursor(Qt::ClosedHandCursor);
    camera().pan(event->position() - *pressed_at_);
    pressed_at_ = cursor_ = event->position();
    move_camera();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (pressed_at_ && !dragging_ && event->button() == Qt::LeftButton) select_at(event->position(), false);
    pressed_at_.reset();
    setCursor(Qt::CrossCursor);
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) select_at(event->position(), true);
}

void Canvas::wheelEvent(QWheelEvent* event) {
    if (event->angleDelta().y() == 0) return;
    cursor_ = event->position();
    camera().zoom(std::pow(zoom_per_notch, event->angleDelta().y() / 120.0), event->position());
    move_camera();
}

void Canvas::leaveEvent(QEvent* /*event*/) { hover_at(std::nullopt); }

void Canvas::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Left: return move_selection({-1, 0});
    case Qt::Key_Right: return move_selection({1, 0});
    case Qt::Key_Up: return move_selection({0, -1});
    case Qt::Key_Down: return move_selection({0, 1});
    case Qt::Key_Return:
    case Qt::Key_Enter: return reveal_selection();
    default: QOpenGLWidget::keyPressEvent(event);
    }
}

}  // namespace gridlens::ui
