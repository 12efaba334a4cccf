#pragma once

#include "gpu/device/timeline.h"
#include "ui/paint/charts/chart.h"

namespace gridlens::ui {

/// Spans in lanes for the CPU, the bus and the GPU. A bus that copies both ways at once gets a lane for each.
class TimelineChart : public Chart {
public:
    /// Shows what lies between those two times.
    void show_timeline(const Timeline& timeline, double from, double to);
    [[nodiscard]] int height() const override { return 3 * row_height() + line_height() + 4; }
    [[nodiscard]] std::optional<QString> tip_at(QPointF point) const override;

private:
    [[nodiscard]] int row_height() const { return em(font(), 1.9); }
    void draw(QPainter& painter) override;
    [[nodiscard]] QStringList lane_names() const;
    [[nodiscard]] QRectF plot() const;
    [[nodiscard]] QRectF box_of(const TimelineSpan& span) const;

    Timeline timeline_;
    double from_ = 0, to_ = 1;
    bool has_cpu_ = true;
};

}  // namespace gridlens::ui
