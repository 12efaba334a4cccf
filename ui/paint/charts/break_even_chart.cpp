#include "ui/paint/charts/break_even_chart.h"

#include <QtMath>
#include <algorithm>
#include <cmath>

#include "ui/wording/experiments.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {

void BreakEvenChart::show_results(ExperimentResults results) {
    results_ = std::move(results);
    const auto [smallest, largest] = std::ranges::minmax(results_, {}, &ExperimentResult::size);
    const auto [shortest, longest] =
        std::ranges::minmax(results_, {}, [](const ExperimentResult& trial) { return trial.time.median; });
    // The time axis starts at 0.1 µs or above, because times are shown to a tenth of a microsecond.
    decades_ = {QPointF(std::log10(smallest.size) - 0.1, std::max(std::floor(std::log10(shortest.time.median)), -1.0)),
                QPointF(std::log10(largest.size) + 0.1, std::max(std::log10(longest.time.median) + 0.2, 0.0))};
    decades_.setTop(std::min(decades_.top(), decades_.bottom() - 1));
    renew();
}

QRectF BreakEvenChart::plot() const {
    const double left = text_width(wording::duration(10'000)) + 6;
    return {left, line_height() * 1.5, width() - left - 2, height() - line_height() * 2.7};
}

QPointF BreakEvenChart::place(double size, double microseconds) const {
    return {plot().left() + (std::log10(size) - decades_.left()) / decades_.width() * plot().width(),
            plot().bottom() - (std::log10(microseconds) - decades_.top()) / decades_.height() * plot().height()};
}

QPolygonF BreakEvenChart::curve(ExperimentVariant variant) const {
    QPolygonF points;
    for (const ExperimentResult& trial : results_)
        if (trial.variant == variant) points << place(static_cast<double>(trial.size), trial.time.median);
    return points;
}

void BreakEvenChart::draw_axes(QPainter& painter) const {
    const Colours& colours = Colours::current();
    const QRectF room = plot();
    for (int decade = qCeil(decades_.top()); decade < decades_.bottom(); ++decade) {
        const double y = place(1, std::pow(10, decade)).y();
        painter.fillRect(QRectF(room.left(), y, room.width(), 1), with_alpha(colours.border, 0.7));
        write(painter, QRectF(0, y, room.left() - 5, 0.1), wording::duration(std::pow(10, decade)), colours.muted,
              Qt::AlignRight);
    }
    for (int decade = qCeil(decades_.left()); decade < decades_.right(); ++decade) {
        const double x = place(std::pow(10, decade), 1).x();
        painter.fillRect(QRectF(x, room.top(), 1, room.height()), with_alpha(colours.border, 0.7));
        write(painter, QRectF(x, room.bottom() + 2, 0.1, line_height()),
              wording::number(std::llround(std::pow(10, decade))), colours.muted);
    }
}

void BreakEvenChart::draw(QPainter& painter) {
    if (results_.empty()) return;
    const Colours& colours = Colours::current();
    draw_axes(painter);
    double key_left = 0;
    for (const auto& [variant, pen] : {std::pair(ExperimentVariant::SerialCpu, QPen(colours.text, 2, Qt::DashLine)),
                                       std::pair(ExperimentVariant::KernelAlone, QPen(colours.compute, 2.4)),
                                       std::pair(ExperimentVariant::KernelAndCopies, QPen(colours.transfer, 2.4))}) {
        painter.setPen(pen);
        painter.drawLine(QPointF(key_left, line_height() / 2.0),
                         QPointF(key_left + em(font(), 1.2), line_height() / 2.0));
        painter.setClipRect(plot());
        const QPolygonF points = curve(variant);
        painter.drawPolyline(points);
        painter.setClipping(false);
        if (const std::optional<double> size =
                variant != ExperimentVariant::SerialCpu ? break_even(results_, variant) : std::nullopt) {
            const double x = place(*size, 1).x();
            QPointF crossing = points.front();
            for (qsizetype index = 1; index < points.size(); ++index)
                if (points[index - 1].x() < x && x <= points[index].x())
                    crossing = QLineF(points[index - 1], points[index])
                                   .pointAt((x - points[index - 1].x()) / (points[index].x() - points[index - 1].x()));
            painter.drawEllipse(crossing, 6, 6);
            painter.setPen(QPen(pen.color(), 1.2, Qt::DotLine));
            painter.drawLine(crossing + QPointF(0, 6), QPointF(x, plot().bottom()));
        }
        write(painter, QRectF(key_left + em(font(), 1.5), 0, 1, line_height()), wording::name(variant), colours.text,
              Qt::AlignLeft);
        key_left += em(font(), 2.3) + text_width(wording::name(variant));
    }
}

}  // namespace gridlens::ui
