#include "ui/canvas/overlay.h"

#include <QPainterPath>
#include <algorithm>

#include "ui/canvas/labels.h"
#include "ui/canvas/rulers.h"
#include "ui/style/colours.h"
#include "ui/style/widgets.h"
#include "ui/wording/errors.h"
#include "ui/wording/findings.h"
#include "ui/workspace/inspection.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

/// Cells smaller than this get a ring round them, in place of a frame.
constexpr double smallest_framed_cell = 7;

/// A light line inside a dark one shows on any colour.
template <class Draw>
void draw_twice(QPainter& painter, const QColor& colour, double width, Draw draw) {
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(QColor(marks::outline), width + 2.5));
    draw();
    painter.setPen(QPen(colour, width));
    draw();
}

}  // namespace

Overlay::Overlay(Workspace& workspace, Side side, QWidget* canvas)
    : QWidget(canvas), workspace_(workspace), side_(side) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(&workspace, &Workspace::hover_changed, this, qOverload<>(&QWidget::update));
}

void Overlay::refresh(const Viewport& viewport) {
    viewport_ = viewport;
    lettering_ = {};
    update();
}

void Overlay::set_trouble(const QString& trouble) {
    if (trouble_ == trouble) return;
    trouble_ = trouble;
    update();
}

QString Overlay::message() const {
    if (side_ == Side::Rival) return {};
    if (workspace_.draft_error() && workspace_.draft_error()->problem() == Problem::NoCompiler)
        return tr("No CUDA compiler was found") + '\n' +
               tr("The button beside the code fetches one. That needs no card, and no password.");
    // The compiler's own words stand beside the editor.
    if (workspace_.draft_error() && workspace_.signature() == nullptr)
        return tr("This cannot run") + '\n' + tr("The picture comes as soon as the text below compiles.");
    if (const auto& failure = workspace_.failure())
        return (failure->problem() == Problem::StoppedByUser ? tr("Stopped") : tr("This cannot run")) + '\n' +
               wording::describe(*failure);
    const Outcome* outcome = workspace_.outcome();
    if (outcome == nullptr) return {};
    if (outcome->trace) return trouble_.isEmpty() ? trouble_ : tr("This cannot be drawn") + '\n' + trouble_;
    const Finding& illegal = outcome->findings.front();
    return wording::headline(illegal) + '\n' + wording::describe(illegal, outcome->scenario.launch);
}

void Overlay::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!message().isEmpty())
        draw_message(painter);
    else if (const std::optional<Scene> scene = Scene::of(workspace_, side_))
        workspace_.read_trace([&] { draw_scene(painter, *scene); });
    else if (side_ == Side::Open && workspace_.busy())
        draw_waiting(painter);
    if (workspace_.draft_error() && workspace_.outcome() != nullptr) draw_stale(painter);
}

void Overlay::draw_scene(QPainter& painter, const Scene& scene) {
    if (lettering_.size() != size() * devicePixelRatio()) {
        lettering_ = QPixmap(size() * devicePixelRatio());
        lettering_.setDevicePixelRatio(devicePixelRatio());
        lettering_.fill(Qt::transparent);
        QPainter letters(&lettering_);
        letters.setFont(font());
        draw_rulers(letters, scene, viewport_);
        letters.setRenderHint(QPainter::Antialiasing);
        letters.setClipRect(viewport_.area());
        (scene.data() != nullptr ? draw_data_labels : draw_thread_labels)(letters, scene, viewport_);
    }
    painter.drawPixmap(0, 0, lettering_);
    painter.setClipRect(viewport_.area().adjusted(-3, -3, 6, 6));
    if (scene.data() != nullptr) draw_rings(painter, scene);
    if (scene.data() != nullptr && side_ == Side::Open) draw_step(painter, scene);
    draw_spot(painter, scene, workspace_.selection().spot, true);
    if (workspace_.hovered() != workspace_.selection().spot) draw_spot(painter, scene, workspace_.hovered(), false);
}

QRectF Overlay::box(const Scene& scene, QPoint cell) const {
    const bool wrapped = scene.data() != nullptr && scene.data()->wrapped;
    return viewport_.to_pixels(QRectF(cell, QSizeF(1, wrapped ? DataLayout::wrapped_row_fill : 1)));
}

/// A handful of faulty or lit elements is a speck when zoomed out, so the first gets a ring.
void Overlay::draw_rings(QPainter& painter, const Scene& scene) const {
    constexpr double speck_pixels = 60;
    const QSizeF cell = viewport_.cell_size();
    const auto ring = [&](const ElementSpan& span, const QColor& colour) {
        if (span.count == 0 || cell.width() >= smallest_framed_cell ||
            span.count * cell.width() * cell.height() > speck_pixels)
            return;
        if (const std::optional<QPoint> place = scene.data()->cell_of(span.first))
            draw_twice(painter, colour, 2, [&] { painter.drawEllipse(box(scene, *place).center(), 11, 11); });
    };
    ring(scene.map().stray, marks::stray);
    if (scene.view.direction == Direction::Writes && scene.map().cells) {
        ring(scene.map().shared, marks::contested);
        ring(scene.buffer().untouched, marks::unwritten_lines);
    }
    if (const OwnerMap* lit = scene.lit_map()) ring(lit->touched, Qt::white);
}

void Overlay::draw_spot(QPainter& painter, const Scene& scene, const Spot& spot, bool selected) const {
    const std::optional<QPoint> cell = scene.cell_of(spot);
    if (!cell) return;
    const QRectF frame = box(scene, *cell);
    if (selected && workspace_.has_spotlight()) {
        const double radius = std::max<double>(em(this, 5), frame.width());
        QPainterPath outside;
        outside.addRect(rect());
        outside.addEllipse(frame.center(), radius, radius);
        painter.fillPath(outside, QColor(0, 0, 0, 170));
    }
    if (frame.height() >= smallest_framed_cell)
        draw_twice(painter, Qt::white, selected ? 2.5 : 1, [&] { painter.drawRect(frame); });
    else if (selected)
        draw_twice(painter, Qt::white, 2, [&] { painter.drawEllipse(frame.center(), 6, 6); });
}

/// Buffers of one shape lie on top of each other, so an input's place can be marked on the output.
void Overlay::draw_step(QPainter& painter, const Scene& scene) const {
    const Inspection& inspection = workspace_.inspection();
    if (!inspection.step()) return;
    const auto place_of = [&](const replay::Step& step) -> std::optional<QPointF> {
        const auto buffer = std::ranges::find(scene.trace.buffers, step.memory,
                                              [](const BufferTrace& each) { return each.buffer.name; });
        if (buffer == scene.trace.buffers.end() || buffer->buffer.shape != scene.data()->shape) return std::nullopt;
        const std::optional<QPoint> cell = scene.data()->cell_of(step.element);
        return cell ? std::optional(box(scene, *cell).center()) : std::nullopt;
    };
    const std::vector<replay::Step>& steps = inspection.story()->steps;
    const std::optional<QPointF> target = place_of(steps[*inspection.step()]);
    if (!target) return;
    for (const std::size_t source : steps[*inspection.step()].sources) {
        const std::optional<QPointF> from = place_of(steps[source]);
        if (!from || QLineF(*from, *target).length() < 4) continue;
        draw_twice(painter, Qt::white, 1.2, [&] {
            painter.drawLine(*from, *target);
            painter.drawEllipse(*from, 2, 2);
        });
    }
    if (scene.cell_of(workspace_.selection().spot) != scene.data()->cell_of(steps[*inspection.step()].element))
        draw_twice(painter, Colours::dark().accent, 2, [&] { painter.drawEllipse(*target, 7, 7); });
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

void Overlay::draw_message(QPainter& painter) const {
    const Colours& colours = Colours::current();
    const QString title = message().section('\n', 0, 0);
    const QString body = message().section('\n', 1);
    const int padding = em(this, 1.5);
    const QRect room(0, 0, std::min(em(this, 36), width() - 4 * padding), height());
    const QFont title_font = scaled(font(), 1.45, true);
    const QFont body_font = scaled(font(), 1.1);
    const int title_height = QFontMetrics(title_font).height() + padding / 2;
    const int body_height = QFontMetrics(body_font).boundingRect(room, Qt::TextWordWrap, body).height();
    QRect text(0, 0, room.width(), std::min(title_height + body_height, height() - 3 * padding));
    text.moveCenter(rect().center());

    painter.setPen(QPen(colours.error, 1.5));
    painter.setBrush(colours.panel);
    painter.drawRoundedRect(text.adjusted(-padding, -padding, padding, padding), 10, 10);
    painter.setFont(title_font);
    painter.drawText(text, Qt::AlignLeft, title);
    painter.setFont(body_font);
    painter.setPen(colours.text);
    painter.drawText(text.adjusted(0, title_height, 0, 0), Qt::TextWordWrap, body);
}

}  // namespace gridlens::ui
