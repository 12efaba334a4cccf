#include "ui/views/owners/canvas/canvas_marks.h"

#include <QPainterPath>
#include <algorithm>

#include "ui/paint/colours.h"
#include "ui/paint/fonts.h"
#include "ui/session/inspection.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/selection_model.h"
#include "ui/views/owners/canvas/labels.h"
#include "ui/views/owners/canvas/value_marks.h"
#include "ui/wording/errors.h"
#include "ui/wording/findings.h"

namespace gridlens::ui {
namespace {

/// A cell of fewer pixels than this is marked with a ring instead of a frame.
constexpr double smallest_framed_cell = 7;

/// Draws a light line on a wider dark one, which is visible on any colour.
template <class Draw>
void draw_outlined(QPainter& painter, const QColor& colour, double width, Draw draw) {
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(QColor(marks::outline), width + 2.5));
    draw();
    painter.setPen(QPen(colour, width));
    draw();
}

}  // namespace

QString CanvasMarks::message() const {
    if (side == CanvasSide::SecondShape) return {};
    if (models.scenario.waits_for_launch())
        return tr("No launch is open") + '\n' +
               tr("Run the program, and choose one of its launches from the list below.");
    if (models.scenario.draft_error() && models.scenario.draft_error()->kind() == ErrorKind::NoCompiler)
        return tr("No CUDA compiler was found") + '\n' +
               tr("The button beside the code fetches one. That needs no GPU, and no password.");
    // The compiler's messages are shown beside the editor, so they are not repeated here.
    if (models.scenario.draft_error() && models.scenario.signature() == nullptr)
        return tr("This cannot run") + '\n' + tr("The picture comes as soon as the text below compiles.");
    if (const auto& failure = models.run.failure())
        return (failure->kind() == ErrorKind::StoppedByUser ? tr("Stopped") : tr("This cannot run")) + '\n' +
               wording::describe(*failure);
    const Outcome* outcome = models.run.outcome();
    if (outcome == nullptr) return {};
    if (outcome->trace) return draw_error.isEmpty() ? draw_error : tr("This cannot be drawn") + '\n' + draw_error;
    const Finding& illegal = outcome->findings.front();
    return wording::headline(illegal) + '\n' + wording::describe(illegal, outcome->scenario.launch);
}

void CanvasMarks::draw_labels(QPainter& painter, const Scene& scene) const {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(viewport.area());
    (scene.data() != nullptr ? draw_data_labels : draw_thread_labels)(painter, scene, viewport);
    if (side == CanvasSide::Open) draw_values(painter, scene);
}

void CanvasMarks::draw_marks(QPainter& painter, const Scene& scene) const {
    painter.setClipRect(viewport.area().adjusted(-3, -3, 6, 6));
    if (scene.data() != nullptr) draw_rings(painter, scene);
    if (scene.data() != nullptr && side == CanvasSide::Open) draw_step(painter, scene);
    draw_pick(painter, scene, models.selection.current().pick, true);
}

void CanvasMarks::draw_values(QPainter& painter, const Scene& scene) const {
    for (const Finding& finding : models.run.outcome()->findings) draw_finding(painter, scene, viewport, finding);
    const Inspection::Flow* flow = models.inspection.flow();
    if (flow == nullptr) return;
    for (const std::optional<replay::ElementSet>* related : {&flow->inputs, &flow->uses})
        if (*related) draw_elements(painter, scene, viewport, **related);
}

QRectF CanvasMarks::box(const Scene& scene, QPoint cell) const {
    const bool wrapped = scene.data() != nullptr && scene.data()->wrapped;
    return viewport.to_pixels(QRectF(cell, QSizeF(1, wrapped ? DataLayout::wrapped_row_fill : 1)));
}

/// A few faulty or highlighted elements are easy to miss when zoomed out, so the first of each kind gets a ring.
void CanvasMarks::draw_rings(QPainter& painter, const Scene& scene) const {
    constexpr double speck_pixels = 60;
    const QSizeF cell = viewport.cell_size();
    const auto ring = [&](const ElementSpan& span, const QColor& colour) {
        if (span.count == 0 || cell.width() >= smallest_framed_cell ||
            span.count * cell.width() * cell.height() > speck_pixels)
            return;
        if (const std::optional<QPoint> place = scene.data()->cell_of(span.first))
            draw_outlined(painter, colour, 2, [&] { painter.drawEllipse(box(scene, *place).center(), 11, 11); });
    };
    ring(scene.map().stray, marks::stray);
    if (scene.view.direction == Direction::Writes && scene.map().cells) {
        if (scene.marks_contested()) ring(scene.map().shared, marks::contested);
        ring(scene.buffer().untouched, marks::unwritten_lines);
    }
    if (const OwnerMap* highlight = scene.lit_map()) ring(highlight->touched, Qt::white);
}

void CanvasMarks::draw_pick(QPainter& painter, const Scene& scene, const Pick& pick, bool selected) const {
    const std::optional<QPoint> cell = scene.cell_of(pick);
    if (!cell) return;
    const QRectF frame = box(scene, *cell);
    if (selected && models.selection.has_spotlight()) {
        const double radius = std::max<double>(em(font, 5), frame.width());
        QPainterPath outside;
        outside.addRect(canvas);
        outside.addEllipse(frame.center(), radius, radius);
        painter.fillPath(outside, QColor(0, 0, 0, 170));
    }
    if (frame.height() >= smallest_framed_cell)
        draw_outlined(painter, Qt::white, selected ? 2.5 : 1, [&] { painter.drawRect(frame); });
    else if (selected)
        draw_outlined(painter, Qt::white, 2, [&] { painter.drawEllipse(frame.center(), 6, 6); });
}

/// Marks the element of the current step in the thread's history, with a line from each element that it was computed
/// from. Buffers of the same shape have the same layout, so an input's element can be marked while the output is shown.
void CanvasMarks::draw_step(QPainter& painter, const Scene& scene) const {
    const Inspection& inspection = models.inspection;
    if (!inspection.step()) return;
    const auto place_of = [&](const replay::AccessStep& step) -> std::optional<QPointF> {
        const auto buffer = std::ranges::find(scene.trace.buffers, step.memory,
                                              [](const BufferTrace& each) { return each.buffer.name; });
        if (buffer == scene.trace.buffers.end() || buffer->buffer.shape != scene.data()->shape) return std::nullopt;
        const std::optional<QPoint> cell = scene.data()->cell_of(step.element);
        return cell ? std::optional(box(scene, *cell).center()) : std::nullopt;
    };
    const std::vector<replay::AccessStep>& steps = inspection.history()->steps;
    const std::optional<QPointF> target = place_of(steps[*inspection.step()]);
    if (!target) return;
    for (const std::size_t source : steps[*inspection.step()].sources) {
        const std::optional<QPointF> from = place_of(steps[source]);
        if (!from || QLineF(*from, *target).length() < 4) continue;
        draw_outlined(painter, Qt::white, 1.2, [&] {
            painter.drawLine(*from, *target);
            painter.drawEllipse(*from, 2, 2);
        });
    }
    if (scene.cell_of(models.selection.current().pick) != scene.data()->cell_of(steps[*inspection.step()].element))
        draw_outlined(painter, Colours::dark().accent, 2, [&] { painter.drawEllipse(*target, 7, 7); });
}

void CanvasMarks::draw_message(QPainter& painter) const {
    const Colours& colours = Colours::current();
    const QString title = message().section('\n', 0, 0);
    const QString body = message().section('\n', 1);
    const int padding = em(font, 1.5);
    const QRect room(0, 0, std::min(em(font, 36), canvas.width() - 4 * padding), canvas.height());
    const QFont title_font = scaled(font, 1.45, true);
    const QFont body_font = scaled(font, 1.1);
    const int title_height = QFontMetrics(title_font).height() + padding / 2;
    const int body_height = QFontMetrics(body_font).boundingRect(room, Qt::TextWordWrap, body).height();
    QRect text(0, 0, room.width(), std::min(title_height + body_height, canvas.height() - 3 * padding));
    text.moveCenter(canvas.center());

    painter.setPen(QPen(models.scenario.waits_for_launch() ? colours.muted : colours.error, 1.5));
    painter.setBrush(colours.panel);
    painter.drawRoundedRect(text.adjusted(-padding, -padding, padding, padding), 10, 10);
    painter.setFont(title_font);
    painter.drawText(text, Qt::AlignLeft, title);
    painter.setFont(body_font);
    painter.setPen(colours.text);
    painter.drawText(text.adjusted(0, title_height, 0, 0), Qt::TextWordWrap, body);
}

}  // namespace gridlens::ui
