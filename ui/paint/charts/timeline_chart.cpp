#include "ui/paint/charts/timeline_chart.h"

#include <QCoreApplication>
#include <algorithm>

#include "ui/wording/experiments.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

struct Lanes {
    Q_DECLARE_TR_FUNCTIONS(Lanes)
};

QColor colour_of(const TimelineSpan& span) {
    const Colours& colours = Colours::current();
    if (span.phase == TimelinePhase::Kernel) return colours.compute;
    if (span.phase == TimelinePhase::Launch) return colours.good;
    if (span.phase != TimelinePhase::Upload && span.phase != TimelinePhase::Download)
        return mix(colours.muted, colours.panel, 0.55);
    return span.lane == TimelineTrack::Bus ? colours.transfer : mix(colours.transfer, colours.panel, 0.55);
}

}  // namespace

void TimelineChart::show_timeline(const Timeline& timeline, double from, double to) {
    // The allocation of one buffer is too short to fit a label, so all allocations are drawn as one span.
    timeline_.clear();
    for (const TimelineSpan& span : timeline) {
        if (span.phase == TimelinePhase::Allocate && !timeline_.empty() &&
            timeline_.back().phase == TimelinePhase::Allocate)
            timeline_.back().end = span.end;
        else
            timeline_.push_back(span);
    }
    from_ = from;
    to_ = std::max(to, from + 1e-3);
    has_cpu_ = std::ranges::count(timeline_, TimelineTrack::Cpu, &TimelineSpan::lane) != 0;
    renew();
}

QStringList TimelineChart::lane_names() const {
    if (has_cpu_) return {Lanes::tr("CPU"), Lanes::tr("Bus"), Lanes::tr("GPU")};
    return {Lanes::tr("Bus up"), Lanes::tr("GPU"), Lanes::tr("Bus down")};
}

QRectF TimelineChart::plot() const {
    int left = 0;
    for (const QString& name : lane_names()) left = std::max(left, text_width(name) + em(font(), 0.5));
    return QRect(left, 0, width() - left - 1, 3 * row_height());
}

QRectF TimelineChart::box_of(const TimelineSpan& span) const {
    const int row = has_cpu_                              ? static_cast<int>(span.lane)
                    : span.lane == TimelineTrack::Gpu     ? 1
                    : span.phase == TimelinePhase::Upload ? 0
                                                          : 2;
    const auto x = [&](double time) {
        return plot().left() + (std::clamp(time, from_, to_) - from_) / (to_ - from_) * plot().width();
    };
    return {x(span.start), row * row_height() + 2.0, std::max(x(span.end) - x(span.start) - 1, 1.5),
            row_height() - 4.0};
}

void TimelineChart::draw(QPainter& painter) {
    const Colours& colours = Colours::current();
    QRectF row(0, 2, width() - 1, row_height() - 4);
    for (const QString& name : lane_names()) {
        write(painter, row, name, colours.text, Qt::AlignLeft);
        painter.fillRect(row.adjusted(plot().left(), 0, 0, 0), colours.raised);
        row.translate(0, row_height());
    }
    for (const TimelineSpan& span : timeline_) {
        if (span.end <= from_ || span.start >= to_) continue;
        const QRectF box = box_of(span);
        painter.fillRect(box.translated(-1, 0), colours.panel);
        painter.fillRect(box, colour_of(span));
        const QString name = wording::name(span.phase);
        const QString full = name + ' ' + wording::duration(span.end - span.start);
        if (text_width(name) + 2 < box.width())
            write(painter, box, text_width(full) + 6 < box.width() ? full : name, ink_on(colour_of(span)));
        else if (has_cpu_ && span.lane == TimelineTrack::Gpu)
            write(painter, box.translated(box.width() + 4, 0), full, colours.text, Qt::AlignLeft);
    }
    draw_time_axis(painter, plot().translated(0, plot().height()), from_, to_);
}

std::optional<QString> TimelineChart::tip_at(QPointF point) const {
    const auto span = std::ranges::find_if(
        timeline_, [&](const TimelineSpan& each) { return box_of(each).adjusted(-1, 0, 1, 0).contains(point); });
    if (span == timeline_.end()) return QString();
    return wording::name(span->phase) + ' ' + wording::duration(span->end - span->start);
}

}  // namespace gridlens::ui
