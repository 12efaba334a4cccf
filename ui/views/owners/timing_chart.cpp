#include "ui/views/owners/timing_chart.h"

#include <QPainter>
#include <algorithm>

#include "ui/paint/colours.h"
#include "ui/widgets/basics.h"
#include "ui/wording/quantities.h"
#include "ui/wording/timing.h"

namespace gridlens::ui {
namespace {

/// A bar is at least a pixel long, and a whisker spans its quartiles where they are far enough apart to see.
void draw_bar(QPainter& painter, const QRectF& track, const Measurement& time, double longest, const QColor& colour) {
    const double scale = track.width() / std::max(longest, 1e-3);
    painter.fillRect(QRectF(track.topLeft(), QSizeF(std::max(time.median * scale, 1.0), track.height())), colour);
    if ((time.high - time.low) * scale < 3) return;
    const double middle = track.center().y();
    painter.setPen(Colours::current().text);
    painter.drawLine(QPointF(track.left() + time.low * scale, middle),
                     QPointF(track.left() + time.high * scale, middle));
}

/// Returns where the text ends.
double write(QPainter& painter, double left, double baseline, const QString& text, const QFont& font,
             const QColor& colour) {
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(QPointF(left, baseline), text);
    return left + painter.fontMetrics().horizontalAdvance(text);
}

}  // namespace

void TimingChart::show_times(const Times& times, const Launch& current) {
    const bool looks_the_same = !times.is_current && !times_.is_current && times.recent.size() == times_.recent.size();
    times_ = times;
    current_ = current;
    if (!looks_the_same) update();
}

QSize TimingChart::minimumSizeHint() const { return {em(this, 16), em(this, 5.4)}; }

void TimingChart::paintEvent(QPaintEvent* /*event*/) {
    if (!times_.latest) return;
    QPainter painter(this);
    const int recent_width = std::min(width() * 2 / 5, em(this, 24));
    draw_recent(painter, rect().adjusted(width() - recent_width, 0, 0, 0));
    // An earlier shape's bars stay, dimmed, so that the panel does not flash between measurements.
    painter.setOpacity(times_.is_current ? 1 : 0.35);
    painter.setFont(font());
    draw_phases(painter, rect().adjusted(0, 0, -recent_width - em(this, 1.2), 0), *times_.latest);
}

void TimingChart::draw_phases(QPainter& painter, const QRect& room, const Timing& timing) const {
    struct Phase {
        QString name;
        Measurement time;
        QString rate;
        QColor colour;
    };
    const Colours& colours = Colours::current();
    const auto transfer = [&](const QString& name, const TransferTime& measured) {
        // A copy of a few bytes is all overhead, and its rate would read as zero.
        const bool has_rate = measured.gigabytes_per_second() >= 0.001;
        return Phase{name, measured.time, has_rate ? QStringLiteral(" · ") + wording::rate(measured) : QString(),
                     colours.transfer};
    };
    const std::array phases{transfer(tr("Upload"), timing.upload),
                            Phase{tr("Kernel"), timing.kernel, {}, colours.compute},
                            transfer(tr("Download"), timing.download)};
    int names = 0;
    double longest = 0;
    for (const Phase& phase : phases) {
        names = std::max(names, fontMetrics().horizontalAdvance(phase.name) + em(this, 0.6));
        longest = std::max(longest, phase.time.high);
    }
    // The words stand above their bar, which leaves the bars the whole width even on a small screen.
    const double row = std::min(room.height() / 3, em(this, 3.4));
    const double words = fontMetrics().height();
    painter.setClipRect(room);
    double top = room.top();
    for (const Phase& phase : phases) {
        const double baseline = top + fontMetrics().ascent();
        const QRectF track(room.left(), top + words, room.width(), std::max(row - words - em(this, 0.3), 3.0));
        painter.fillRect(track, colours.raised);
        write(painter, room.left(), baseline, phase.name, font(), colours.text);
        if (phase.time.samples == 0) {
            write(painter, room.left() + names, baseline, tr("nothing to copy"), font(), colours.muted);
        } else {
            const double end = write(painter, room.left() + names, baseline, wording::duration(phase.time.median),
                                     scaled(font(), 1, true), colours.text);
            write(painter, end, baseline, ' ' + wording::spread(phase.time) + phase.rate, scaled(font(), 0.88),
                  colours.muted);
            draw_bar(painter, track, phase.time, longest, phase.colour);
        }
        top += row;
    }
}

void TimingChart::draw_recent(QPainter& painter, const QRect& room) const {
    const Colours& colours = Colours::current();
    const QFont small = scaled(font(), 0.88);
    const QFontMetrics metrics(small);
    const int row = std::clamp(room.height() / 6, metrics.height(), metrics.height() * 3 / 2);
    const auto name_of = [&](const ShapeTime& shape) {
        QString block = wording::shape(shape.launch.block).remove(' ');
        // The grid is named only if several entries have the same block.
        const auto same_block = [&](const ShapeTime& other) { return other.launch.block == shape.launch.block; };
        if (std::ranges::count_if(times_.recent, same_block) == 1) return block;
        return wording::shape(shape.launch.grid).remove(' ') + QStringLiteral(", ") + block;
    };
    int names = 0;
    int values = 0;
    double longest = 0;
    for (const ShapeTime& shape : times_.recent) {
        names = std::max(names, metrics.horizontalAdvance(name_of(shape)) + 6);
        values = std::max(values, metrics.horizontalAdvance(wording::duration(shape.kernel.median)) + 6);
        longest = std::max(longest, shape.kernel.high);
    }
    write(painter, room.left(), room.top() + fontMetrics().ascent(), tr("Kernel by shape"), small, colours.muted);
    int top = room.top() + row + 1;
    for (const ShapeTime& shape : times_.recent) {
        if (top + metrics.ascent() > room.bottom()) break;
        const QString value = wording::duration(shape.kernel.median);
        const bool is_current = times_.is_current && shape.launch == current_;
        write(painter, room.left(), top + metrics.ascent(), name_of(shape), small, colours.text);
        write(painter, room.right() - metrics.horizontalAdvance(value), top + metrics.ascent(), value, small,
              colours.text);
        const QRectF track(room.left() + names, top + 0.2 * metrics.height(),
                           std::max(room.width() - names - values, 4), 0.6 * metrics.height());
        draw_bar(painter, track, shape.kernel, longest,
                 is_current ? colours.compute : mix(colours.compute, colours.panel, 0.5));
        top += row;
    }
}

}  // namespace gridlens::ui
