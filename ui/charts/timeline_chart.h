#pragma once

#include "gpu/device/timeline.h"
#include "ui/charts/chart.h"

namespace gridlens::ui {

/// Spans in lanes for the CPU, the bus and the GPU. A bus that copies both ways at once gets a lane for each.
class TimelineChart : public Chart {
public:
    using Chart::Chart;
    /// Shows what lies between those two times.
    void show_timeline(const Timeline& timeline, double from, double to);

protected:
    bool event(QEvent* event) override;

private:
    [[nodiscard]] int wanted_height() const override { return 3 * row_height() + line_height() + 4; }
    [[nodiscard]] int row_height() const { return em(this, 1.9); }
    void draw(QPainter& painter) override;
    [[nodiscard]] QStringList lane_names() const;
    [[nodiscard]] QRectF plot() const;
    [[nodiscard]] QRectF box_of(const Span& span) const;

    Timeline timeline_;
    double from_ = 0, to_ = 1;
    bool has_cpu_ = true;
};

}  // namespace gridlens::ui
