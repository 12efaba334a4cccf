#include "ui/views/owners/canvas/canvas.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <cmath>
#include <utility>

#include "ui/paint/colours.h"
#include "ui/session/display_model.h"
#include "ui/session/inspection.h"
#include "ui/session/playback.h"
#include "ui/session/profiling.h"
#include "ui/session/review.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/selection_model.h"
#include "ui/session/shape_table.h"
#include "ui/session/view_model.h"
#include "ui/session/worker.h"
#include "ui/views/owners/canvas/cell_image.h"
#include "ui/views/owners/canvas/opengl_surface.h"
#include "ui/views/owners/canvas/overlay.h"
#include "ui/views/owners/canvas/renderer.h"
#include "ui/views/owners/canvas/rulers.h"
#include "ui/widgets/basics.h"
#include "ui/wording/errors.h"

namespace gridlens::ui {
namespace {

constexpr double zoom_per_notch = 1.3;

QPointF middle_of(QPoint cell) { return QPointF(cell) + QPointF(0.5, 0.4); }

}  // namespace

Canvas::Canvas(const CanvasModels& models, CanvasSide side, QWidget* parent)
    : QWidget(parent), models_(models), side_(side), overlay_(new Overlay(models, side, this)) {
    setAccessibleName(side == CanvasSide::Open ? tr("Canvas") : tr("Second canvas"));
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
    setMinimumSize(160, 120);
    if (models.display.has_opengl()) {
        surface_ = new OpenGlSurface([this](Renderer& renderer) { draw_with_opengl(renderer); }, this);
        surface_->lower();
        connect(surface_, &OpenGlSurface::lost, this, [this] {
            overlay_->set_draw_error(wording::describe(Error(ErrorKind::OpenGlLost)));
            models_.display.report_opengl_lost();
        });
    }
    rest_.setSingleShot(true);
    rest_.setInterval(std::chrono::milliseconds(120));
    connect(&rest_, &QTimer::timeout, this, [this] {
        is_moving_ = false;
        if (is_coarse_) redraw();
    });
    connect(&models.run, &RunModel::outcome_changed, this, &Canvas::show_scene);
    connect(&models.view, &ViewModel::changed, this, &Canvas::show_scene);
    connect(&models.selection, &SelectionModel::changed, this, &Canvas::show_scene);
    connect(&models.inspection, &Inspection::changed, this, &Canvas::show_scene);
    if (side == CanvasSide::Open)
        connect(&models.playback, &Playback::changed, this, &Canvas::show_scene);
    else
        connect(&models.shapes, &ShapeTable::second_shape_changed, this, &Canvas::show_scene);
    connect(&models.review, &Review::changed, this, [this] {
        if (models_.view.current().highlights_differences) show_scene();
    });
    connect(&models.profiling, &Profiling::profile_changed, this, [this] {
        if (models_.view.current().colouring == Colouring::Waste) show_scene();
    });
    connect(&models.scenario, &ScenarioModel::kernel_changed, this, [this] {
        viewports_ = {};
        show_scene();
    });
    if (side == CanvasSide::Open)
        connect(&models.view, &ViewModel::camera_requested, this, &Canvas::follow_camera_request);
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) {
    if (surface_ != nullptr) surface_->setGeometry(rect());
    overlay_->setGeometry(rect());
    show_scene();
}

void Canvas::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange || event->type() == QEvent::PaletteChange ||
        event->type() == QEvent::StyleChange)
        show_scene();
    QWidget::changeEvent(event);
}

/// Frees the second canvas's textures, which are as large as the first one's and are seldom needed again.
void Canvas::hideEvent(QHideEvent* /*event*/) {
    if (side_ == CanvasSide::SecondShape && surface_ != nullptr) surface_->free_memory();
}

void Canvas::show_scene() {
    mode_index_ = static_cast<std::size_t>(models_.view.current().mode);
    if (const std::optional<Scene> scene = Scene::of(models_, side_)) {
        camera().set_area(rect().marginsRemoved(ruler_margins(*scene, font())));
        // A zoom into one buffer means nothing in another of a different shape.
        if (const DataLayout* layout = scene->data();
            layout != nullptr && std::exchange(shown_shape_, layout->shape) != layout->shape)
            camera().fit();
        camera().set_extent(scene->extent());
        if (side_ == CanvasSide::SecondShape && linked_ != nullptr) camera().follow(linked_->viewport());
    }
    redraw();
}

void Canvas::redraw() {
    cells_.reset();
    if (side_ == CanvasSide::Open) models_.view.note_camera(viewport().shown_cells());
    overlay_->refresh(viewport());
    if (side_ == CanvasSide::Open || cursor_) hover_at(cursor_);
    surface_ != nullptr ? surface_->redraw() : update();
}

void Canvas::link(Canvas& other) {
    linked_ = &other;
    other.linked_ = this;
}

/// The CPU cannot shade every pixel fast enough for a drag or a turn of the wheel. So while one move follows
/// another, the cells are drawn at half the resolution, and in full as soon as the user pauses.
void Canvas::move_camera() {
    is_moving_ = rest_.isActive();
    rest_.start();
    if (linked_ != nullptr && linked_->isVisible()) {
        linked_->camera().follow(viewport());
        linked_->redraw();
    }
    redraw();
}

void Canvas::draw_scene(const std::function<void(const Scene&)>& draw) {
    const std::optional<Scene> scene = Scene::of(models_, side_);
    if (!scene) return;
    models_.run.read_trace([&] {
        try {
            draw(*scene);
            overlay_->set_draw_error({});
        } catch (const Error& error) {
            if (error.kind() == ErrorKind::CardFailed) throw;
            overlay_->set_draw_error(wording::describe(error));
        }
    });
}

void Canvas::draw_with_opengl(Renderer& renderer) {
    Uploader& uploader = renderer.uploader();
    uploader.use_card(models_.worker.engine() ? models_.worker.engine()->card : nullptr);
    models_.display.set_path(uploader.path(), uploader.why_no_interop());
    draw_scene([&](const Scene& scene) {
        is_coarse_ = is_moving_ && renderer.is_in_software();
        if (is_coarse_)
            renderer.draw_coarsely(scene, viewport(), size(), devicePixelRatio());
        else
            renderer.draw(scene, viewport(), size(), devicePixelRatio());
    });
}

void Canvas::draw_in_software() {
    cells_.emplace();
    if (models_.worker.engine() && models_.worker.engine()->card)
        models_.display.set_path(DisplayPath::ThroughHost, Error(ErrorKind::NoOpenGl));
    draw_scene([&](const Scene& scene) {
        is_coarse_ = is_moving_;
        cells_ = draw_cells(scene, viewport(), devicePixelRatio() / (is_coarse_ ? 2 : 1), Colours::current().canvas);
    });
}

void Canvas::paintEvent(QPaintEvent* /*event*/) {
    if (surface_ != nullptr) return;
    if (!cells_) draw_in_software();
    QPainter painter(this);
    painter.fillRect(rect(), Colours::current().canvas);
    if (cells_) painter.drawImage(viewport().area(), *cells_);
}

void Canvas::fit() {
    camera().fit();
    move_camera();
}

void Canvas::zoom(double factor) {
    QPointF anchor = viewport().area().center();
    const std::optional<Scene> scene = Scene::of(models_, side_);
    models_.run.read_trace([&] {
        const std::optional<QPoint> cell = scene ? scene->cell_of(models_.selection.current().pick) : std::nullopt;
        if (cell && viewport().visible_cells().contains(*cell)) anchor = viewport().to_pixels(middle_of(*cell));
    });
    camera().zoom(factor, anchor);
    move_camera();
}

void Canvas::follow_camera_request() {
    if (models_.view.camera().is_on_selection) return reveal_selection();
    camera().show(models_.view.camera().cells);
    move_camera();
}

void Canvas::reveal_selection() {
    if (const std::optional<Scene> scene = Scene::of(models_, side_))
        models_.run.read_trace([&] { scene->zoom_to(models_.selection.current().pick, font(), camera()); });
    move_camera();
}

void Canvas::hover_at(std::optional<QPointF> cursor) {
    cursor_ = cursor;
    overlay_->allow_lens(cursor && !(dragging_ && pressed_at_));
    const std::optional<Scene> scene = Scene::of(models_, side_);
    Pick pick;
    if (scene && cursor && viewport().area().contains(*cursor))
        models_.run.read_trace([&] { pick = scene->pick_at(viewport().cell_at(*cursor)); });
    models_.selection.hover(pick);
}

void Canvas::select_at(QPointF pixel, bool whole_block) {
    hover_at(pixel);
    Selection selection{models_.selection.hovered(), models_.selection.current().highlight};
    const std::optional<Scene> scene = Scene::of(models_, side_);
    if (scene && scene->threads() != nullptr && selection.pick.empty()) {
        // A click on the label above a block selects the block.
        if (const auto block = scene->threads()->block_at(viewport().cell_at(pixel)))
            selection.pick.thread = ThreadId{*block, {0, 0, scene->view.slice % scene->trace.launch.block.z}};
        whole_block = true;
    }
    if (selection.pick.empty())
        selection = {};
    else if (whole_block)
        selection.highlight = Highlight::Block;
    else if (selection.pick.thread && selection.highlight == Highlight::Nothing)
        selection.highlight = Highlight::Thread;
    models_.selection.select(selection);
}

void Canvas::move_selection(QPoint step) {
    const std::optional<Scene> scene = Scene::of(models_, side_);
    if (!scene) return;
    models_.run.read_trace([&] {
        const std::optional<QPoint> from = scene->cell_of(models_.selection.current().pick);
        QPoint to = from ? *from + step : viewport().visible_cells().center();
        if (scene->pick_at(to).empty()) to += step;  // Skip the gap between blocks.
        const Pick pick = scene->pick_at(to);
        if (pick.empty()) return;
        if (!viewport().area().contains(viewport().to_pixels(middle_of(to))))
            camera().pan(viewport().area().center() - viewport().to_pixels(middle_of(to)));
        cursor_.reset();
        move_camera();
        models_.selection.select({pick, models_.selection.current().highlight});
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
    default: QWidget::keyPressEvent(event);
    }
}

}  // namespace gridlens::ui
