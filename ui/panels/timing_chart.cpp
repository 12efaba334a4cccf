#include "ui/panels/timing_chart.h"

#include <QPainter>
#include <algorithm>

#include "ui/style/colours.h"
#include "ui/style/widgets.h"
#include "ui/wording/quantities.h"
#include "ui/wording/timing.h"

namespace gridlens::ui {
namespace {

struct Bar {
    QString name;
    Measurement time;
    QColor colour;
    QString value{}, note{};
};

/// Names, bars on one scale, then values. A bar is at least a pixel long, and a whisker spans its quartiles.
void draw_bars(QPainter& painter, const QRect& room, const std::vector<Bar>& bars, int row_height, bool bold_values) {
    const Colours& colours = Colours::current();
    const QFont font = painter.font();
    const QFont strong = scaled(font, 1, bold_values);
    const QFont small = scaled(font, 0.85);
    int names = 0;
    int values = 0;
    double longest = 0;
    for (const Bar& bar : bars) {
        names = std::max(names, QFontMetrics(font).horizontalAdvance(bar.name) + 8);
        values = std::max({values, QFontMetrics(strong).horizontalAdvance(bar.value) + 8,
                           QFontMetrics(small).horizontalAdvance(bar.note) + 8});
        longest = std::max(longest, bar.time.high);
    }
    const double per_microsecond = std::max(room.width() - names - values, 10) / std::max(longest, 1e-3);
    QRectF row(room.left(), room.top(), room.width(), row_height);
    for (const Bar& bar : bars) {
        const double left = row.left() + names;
        const double thickness = 0.56 * row.height();
        const double middle = row.center().y();
        if (bar.time.samples != 0)
            painter.fillRect(
                QRectF(left, middle - thickness / 2, std::max(bar.time.median * per_microsecond, 1.0), thickness),
                bar.colour);
        painter.setPen(colours.text);
        if ((bar.time.high - bar.time.low) * per_microsecond >= 2)
            painter.drawLine(QPointF(left + bar.time.low * per_microsecond, middle),
                             QPointF(left + bar.time.high * per_microsecond, middle));
        painter.setFont(font);
        painter.drawText(row, Qt::AlignVCenter, bar.name);
        const QRectF after = row.adjusted(names + bar.time.high * per_microsecond + 6, 0, 0, 0);
        const double lift = bar.note.isEmpty() ? 0 : QFontMetrics(small).height() * 0.46;
        painter.setFont(strong);
        painter.drawText(after.translated(0, -lift), Qt::AlignVCenter, bar.value);
        painter.setFont(small);
        painter.setPen(colours.muted);
        painter.drawText(after.translated(0, lift), Qt::AlignVCenter, bar.note);
        row.translate(0, row_height);
    }
    painter.setFont(font);
}

}  // namespace

void TimingChart::show_times(const Times& times, const Launch& current) {
    const bool looks_the_same = !times.is_current && !times_.is_current && times.recent.size() == times_.recent.size();
    times_ = times;
    current_ = current;
    if (!looks_the_same) update();
}

QSize TimingChart::minimumSizeHint() const { return {em(this, 16), em(this, 6.6)}; }

void TimingChart::paintEvent(QPaintEvent* /*event*/) {
    if (!times_.latest) return;
    QPainter painter(this);
    const int recent_width = std::min(width() * 2 / 5, em(this, 16));
    draw_recent(painter, rect().adjusted(width() - recent_width, 0, 0, 0));
    // An earlier shape's bars stay, dimmed, so that the panel does not flash between measurements.
    painter.setOpacity(times_.is_current ? 1 : 0.35);
    painter.setFont(font());
    draw_phases(painter, rect().adjusted(0, 0, -recent_width - em(this, 1.2), 0), *times_.latest);
}

void TimingChart::draw_phases(QPainter& painter, const QRect& room, const Timing& timing) const {
    const Colours& colours = Colours::current();
    const auto transfer = [&](const QString& name, const TransferTime& measured) {
        if (measured.bytes == 0) return Bar{name, {}, colours.transfer, tr("none")};
        return Bar{name, measured.time, colours.transfer, wording::duration(measured.time.median),
                   wording::spread(measured.time) + QStringLiteral(" · ") + wording::rate(measured)};
    };
    draw_bars(painter, room,
              {transfer(tr("Upload"), timing.upload),
               {tr("Kernel"), timing.kernel, colours.compute, wording::duration(timing.kernel.median),
                wording::spread(timing.kernel)},
               transfer(tr("Download"), timing.download)},
              std::min(room.height() / 3, em(this, 3.2)), true);
}

void TimingChart::draw_recent(QPainter& painter, const QRect& room) const {
    const Colours& colours = Colours::current();
    painter.setFont(scaled(font(), 0.88));
    const int line = painter.fontMetrics().height();
    painter.setPen(colours.border);
    painter.drawLine(room.topLeft() - QPoint(em(this, 0.6), 0), room.bottomLeft() - QPoint(em(this, 0.6), 0));
    painter.setPen(colours.muted);
    painter.drawText(room, Qt::AlignTop,
                     painter.fontMetrics().elidedText(tr("Kernel by shape"), Qt::ElideRight, room.width()));
    std::vector<Bar> bars;
    for (const ShapeTime& shape : times_.recent) {
        if (static_cast<int>(bars.size() + 2) * line > room.height()) break;
        QString name = wording::shape(shape.launch.block).remove(' ');
        // The grid is named only where it is what differs.
        const auto same_block = [&](const ShapeTime& other) { return other.launch.block == shape.launch.block; };
        if (std::ranges::count_if(times_.recent, same_block) > 1)
            name = wording::shape(shape.launch.grid).remove(' ') + QStringLiteral(", ") + name;
        const bool is_current = times_.is_current && shape.launch == current_;
        bars.push_back({name, shape.kernel, is_current ? colours.compute : mix(colours.compute, colours.panel, 0.5),
                        wording::duration(shape.kernel.median)});
    }
    draw_bars(painter, room.adjusted(0, line + 1, 0, 0), bars, line, false);
}

}  // namespace gridlens::ui
