#include "ui/views/owners/legend.h"

#include <QPainter>
#include <span>

#include "ui/paint/colours.h"
#include "ui/paint/owner_palette.h"
#include "ui/session/inspection.h"
#include "ui/session/playback.h"
#include "ui/session/profiling.h"
#include "ui/session/run_model.h"
#include "ui/session/view_model.h"
#include "ui/widgets/basics.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

constexpr int side_margin = 12;

QFont legend_font(const QFont& font) { return scaled(font, 0.92); }

/// The patterns of `canvas.frag`, at the size of a swatch.
void draw_pattern(QPainter& painter, const QRectF& box, QRgb ground, QRgb lines, double width, bool rising,
                  bool falling) {
    painter.fillRect(box, QColor(ground));
    painter.setPen(QPen(QColor(lines), width));
    for (int step = -4; step * 7 < box.width(); ++step) {
        const double x = box.left() + step * 7;
        if (rising) painter.drawLine(QPointF(x, box.bottom()), QPointF(x + box.height(), box.top()));
        if (falling) painter.drawLine(QPointF(x, box.top()), QPointF(x + box.height(), box.bottom()));
    }
}

void draw_strip(QPainter& painter, const QRectF& box, std::span<const QRgb> colours, bool smooth) {
    QLinearGradient gradient(box.topLeft(), box.topRight());
    const auto steps = static_cast<double>(smooth ? colours.size() - 1 : colours.size());
    double step = 0;
    for (const QRgb colour : colours) {
        gradient.setColorAt(step / steps, colour);
        if (!smooth) gradient.setColorAt((step + 0.99) / steps, colour);
        ++step;
    }
    painter.fillRect(box, gradient);
}

void draw_swatch(QPainter& painter, const QRectF& box, Legend::Swatch swatch) {
    using enum Legend::Swatch;
    painter.save();
    painter.setClipRect(box);
    painter.setRenderHint(QPainter::Antialiasing);
    if (swatch == FourColours) draw_strip(painter, box, std::span(owner_palette).first(4), false);
    if (swatch == Palette) draw_strip(painter, box, owner_palette, false);
    if (swatch == Ramp) draw_strip(painter, box, marks::ramp, true);
    if (swatch == Waste) draw_strip(painter, box, marks::waste, true);
    if (swatch == Waiting || swatch == Ended)
        painter.fillRect(box, QColor(swatch == Waiting ? marks::waiting : marks::ended));
    if (swatch == Untouched) draw_pattern(painter, box, marks::unwritten, marks::unwritten_lines, 1.1, true, false);
    if (swatch == Contested) draw_pattern(painter, box, marks::contested, marks::contested_lines, 0.9, true, true);
    if (swatch == SeveralBlocks) draw_pattern(painter, box, owner_palette[0], owner_palette[1], 2.5, true, false);
    if (swatch == Stray) draw_pattern(painter, box, marks::stray, marks::stray_lines, 2, false, true);
    if (swatch == Idle) {
        const QColor tint = owner_palette[0];
        painter.fillRect(box, mix(Colours::current().canvas, tint, 0.3));
        for (int dot = 0; dot < 64; ++dot) {
            const QPoint place(dot % 8, dot / 8);
            painter.fillRect(QRectF(box.topLeft() + QPointF(2, 2) + 5 * place, QSizeF(2, 2)), tint);
        }
    }
    painter.restore();
}

}  // namespace

Legend::Legend(const Models& models, QWidget* parent) : QWidget(parent), models_(models) {
    const auto on_change = [this] {
        if (heightForWidth(width()) != height()) updateGeometry();
        update();
    };
    connect(&models.run, &RunModel::outcome_changed, this, on_change);
    connect(&models.view, &ViewModel::changed, this, on_change);
    connect(&models.inspection, &Inspection::maps_changed, this, on_change);
    connect(&models.profiling, &Profiling::profile_changed, this, on_change);
    connect(&models.playback, &Playback::changed, this, on_change);
}

Legend::Entry Legend::waste_entry() const {
    const View& view = models_.view.current();
    if (models_.run.is_shared(view.buffer)) return {Swatch::None, tr("Shared memory has banks, not sectors")};
    const Traffic* traffic = models_.profiling.traffic();
    if (traffic == nullptr)
        return {Swatch::None,
                models_.profiling.is_current() ? tr("This launch's traffic was not counted") : tr("Counting…")};
    const Cost cost = traffic->total(models_.run.trace()->buffers[view.buffer].buffer.name, view.direction);
    return {Swatch::Waste, tr("0 to 100% wasted; %1 in all").arg(wording::percent(1 - cost.used_share()))};
}

Legend::Entry Legend::colour_entry() const {
    const Trace& trace = *models_.run.trace();
    const View& view = models_.view.current();
    switch (view.shown_colouring()) {
    case Colouring::Block: return {trace.launch.grid.y == 1 ? Swatch::Palette : Swatch::FourColours, tr("Blocks")};
    case Colouring::Thread:
        return {Swatch::Ramp, tr("Thread 0 to %1 of its block").arg(trace.launch.block.count() - 1)};
    case Colouring::Warp: return {Swatch::Palette, tr("Warp 0, 1, 2… of its block")};
    case Colouring::Count: {
        const std::uint32_t most = trace.buffers[view.buffer].map(view.direction).max_accesses;
        if (most <= 1) return {Swatch::None, most == 0 ? QString() : tr("One access per element")};
        return {Swatch::Ramp, tr("1 to %1 accesses").arg(wording::number(most))};
    }
    case Colouring::Waste: return waste_entry();
    case Colouring::Result: break;
    }
    if (view.mode == ViewMode::Threads) {
        const replay::VariableMap* map = models_.inspection.variable_map();
        if (map == nullptr) return {Swatch::None, tr("Replaying the launch for %1…").arg(wording::text(view.variable))};
        const ValueRange range = map->ranges[view.before ? 0 : 1];
        return {Swatch::Ramp, tr("%1 from %2 to %3; grey where it is never set")
                                  .arg(wording::text(view.variable), QString::number(range.lowest, 'f', 0),
                                       QString::number(range.highest, 'f', 0))};
    }
    const BufferTrace& traced = trace.buffers[view.buffer];
    const bool is_picture = traced.buffer.type.is_colour() || traced.buffer.channels != 0;
    if (is_picture && !traced.writes.cells)
        return {Swatch::None, tr("The pixels, which the kernel leaves as they are")};
    if (is_picture)
        return {Swatch::None, view.before ? tr("The pixels before the launch") : tr("The pixels after the launch")};
    const ValueRange range = view.before ? traced.range_before : traced.range_after;
    if (range.lowest == range.highest) return {Swatch::None, tr("Every value is %1").arg(range.lowest)};
    return {
        Swatch::Ramp,
        tr("Values from %1 to %2").arg(QString::number(range.lowest, 'g', 7), QString::number(range.highest, 'g', 7))};
}

std::vector<Legend::Entry> Legend::entries() const {
    const Trace* trace = models_.run.trace();
    if (trace == nullptr) return {};
    const View& view = models_.view.current();
    if (models_.playback.schedule())
        return {
            {Swatch::Waiting, tr("Waiting")}, {Swatch::Palette, tr("Running, by SM")}, {Swatch::Ended, tr("Ended")}};
    std::vector<Entry> all{colour_entry()};
    bool shows_idle = true;
    if (view.mode == ViewMode::Data) {
        const BufferTrace& traced = trace->buffers[view.buffer];
        const OwnerMap& map = traced.map(view.direction);
        const bool reads = view.direction == Direction::Reads;
        const auto add = [&](Swatch swatch, const QString& text, std::uint64_t count) {
            if (count != 0) all.push_back({swatch, text.arg(wording::unsigned_number(count))});
        };
        if (view.shows_picture && view.colouring == Colouring::Block &&
            (traced.buffer.type.is_colour() || traced.buffer.channels != 0))
            all.front() = {Swatch::None, window()->testAttribute(Qt::WA_DontShowOnScreen)
                                             ? tr("The lines outline the blocks.")
                                             : tr("The lines outline the blocks. Scroll to zoom in on them.")};
        if (reads && map.shared.count != 0 && view.colouring == Colouring::Block && trace->launch.grid.count() > 1)
            all.push_back({Swatch::SeveralBlocks, tr("Read by several blocks")});
        else if (reads && map.shared.count != 0 && view.colouring <= Colouring::Warp)
            all.front().text = tr("%1, by lowest reader").arg(all.front().text);
        if (view.colouring != Colouring::Result || (!reads && map.cells))
            add(Swatch::Untouched, reads ? tr("Not read: %1") : tr("Not written: %1"),
                traced.buffer.shape.count() - map.touched.count);
        if (trace->is_updated_atomically(traced))
            add(Swatch::None, tr("Updated in turn by several threads: %1"), reads ? 0 : map.shared.count);
        else
            add(Swatch::Contested, tr("Written twice or more: %1"), reads ? 0 : map.shared.count);
        add(Swatch::Stray, tr("Threads out of bounds: %1"), map.out_of_bounds_threads);
        if (view.highlights_differences) all.push_back({Swatch::None, tr("Lit: differs from the reference")});
        shows_idle = map.grid_axes.has_value();
    }
    if (shows_idle && trace->idle_threads != 0)
        all.push_back({Swatch::Idle, tr("Idle threads: %1").arg(wording::number(trace->idle_threads))});
    return all;
}

int Legend::swatch_width(Swatch swatch) const {
    return swatch == Swatch::None ? 0 : em(this, swatch <= Swatch::Ramp ? 4.5 : 2);
}

std::vector<QRect> Legend::arrange(const std::vector<Entry>& entries, int width) const {
    const QFontMetrics metrics(legend_font(font()));
    std::vector<QRect> places;
    QPoint next(side_margin, 2);
    for (const Entry& entry : entries) {
        const QSize size(swatch_width(entry.swatch) + metrics.horizontalAdvance(entry.text) + 1, metrics.height() + 4);
        if (next.x() > side_margin && next.x() + size.width() > width - side_margin / 2)
            next = {side_margin, next.y() + size.height()};
        places.emplace_back(next, size);
        next.rx() += size.width() + em(this, 1.2);
    }
    return places;
}

int Legend::heightForWidth(int width) const {
    std::vector<Entry> shown = entries();
    if (shown.empty()) shown.push_back({Swatch::None, {}});
    return arrange(shown, width).back().bottom() + 5;
}

void Legend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setFont(legend_font(font()));
    painter.setPen(Colours::current().text);
    const std::vector<Entry> shown = entries();
    const std::vector<QRect> places = arrange(shown, width());
    for (std::size_t index = 0; index < shown.size(); ++index) {
        const int indent = swatch_width(shown[index].swatch);
        const QRect& place = places[index];
        draw_swatch(painter, QRectF(place.left(), place.top() + 3, indent - em(this, 0.4), place.height() - 6),
                    shown[index].swatch);
        painter.drawText(place.adjusted(indent, 0, 0, 0), Qt::AlignVCenter, shown[index].text);
    }
}

}  // namespace gridlens::ui
