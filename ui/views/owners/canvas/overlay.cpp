#include "ui/views/owners/canvas/overlay.h"

#include "ui/paint/colours.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/selection_model.h"
#include "ui/views/owners/canvas/lens.h"
#include "ui/views/owners/canvas/rulers.h"
#include "ui/widgets/basics.h"

namespace gridlens::ui {
Overlay::Overlay(const CanvasModels& models, CanvasSide side, QWidget* canvas)
    : QWidget(canvas), models_(models), side_(side) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(&models.selection, &SelectionModel::hover_changed, this, qOverload<>(&QWidget::update));
}

void Overlay::refresh(const Viewport& viewport) {
    viewport_ = viewport;
    label_cache_ = {};
    update();
}

void Overlay::set_draw_error(const QString& error) {
    if (draw_error_ == error) return;
    draw_error_ = error;
    update();
}

QString Overlay::message() const { return marks().message(); }

void Overlay::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!message().isEmpty())
        marks().draw_message(painter);
    else if (const std::optional<Scene> scene = Scene::of(models_, side_))
        models_.run.read_trace([&] { draw_scene(painter, *scene); });
    else if (side_ == CanvasSide::Open && models_.run.busy())
        draw_waiting(painter);
    if (models_.scenario.draft_error() && models_.run.outcome() != nullptr) draw_stale(painter);
}

void Overlay::draw_scene(QPainter& painter, const Scene& scene) {
    if (label_cache_.size() != size() * devicePixelRatio()) {
        label_cache_ = QPixmap(size() * devicePixelRatio());
        label_cache_.setDevicePixelRatio(devicePixelRatio());
        label_cache_.fill(Qt::transparent);
        QPainter cache_painter(&label_cache_);
        cache_painter.setFont(font());
        draw_rulers(cache_painter, scene, viewport_);
        marks().draw_labels(cache_painter, scene);
    }
    painter.drawPixmap(0, 0, label_cache_);
    marks().draw_marks(painter, scene);
    if (models_.selection.hovered() != models_.selection.current().pick)
        marks().draw_pick(painter, scene, models_.selection.hovered(), false);
    painter.setClipping(false);
    if (const std::optional<QPoint> cell = magnified_cell(scene))
        draw_lens(painter, scene, *cell, lens_rect(viewport_, *cell, rect(), font()));
}

std::optional<QPoint> Overlay::magnified_cell(const Scene& scene) const {
    const Pick& hovered = models_.selection.hovered();
    return has_lens_ && hovered.element && needs_lens(scene, viewport_) ? scene.cell_of(hovered) : std::nullopt;
}

void Overlay::draw_waiting(QPainter& painter) const {
    painter.setFont(scaled(font(), 1.2));
    painter.setPen(Colours::current().muted);
    painter.drawText(rect(), Qt::AlignCenter, tr("Running the kernel…"));
}

void Overlay::draw_stale(QPainter& painter) const {
    const Colours& colours = Colours::current();
    painter.setClipping(false);
    painter.fillRect(rect(), with_alpha(colours.canvas, 0.6));
    const QString text = tr("Stale: this is the last kernel that compiled");
    painter.setFont(scaled(font(), 1, true));
    QRect plate = painter.fontMetrics().boundingRect(text).adjusted(-12, -6, 12, 6);
    plate.moveCenter({width() / 2, em(this, 3)});
    painter.setPen(QPen(colours.warning, 1.5));
    painter.setBrush(colours.panel);
    painter.drawRoundedRect(plate, 7, 7);
    painter.drawText(plate, Qt::AlignCenter, text);
}

}  // namespace gridlens::ui
