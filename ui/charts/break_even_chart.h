#pragma once

#include "gpu/device/experiment.h"
#include "ui/charts/chart.h"

namespace gridlens::ui {

/// Time against size, both logarithmic, with a ring where each of the card's curves passes the CPU's.
class BreakEvenChart : public Chart {
public:
    using Chart::Chart;
    void show_trials(Trials trials);

private:
    [[nodiscard]] int wanted_height() const override { return em(this, 17); }
    void draw(QPainter& painter) override;
    void draw_axes(QPainter& painter) const;
    [[nodiscard]] QRectF plot() const;
    [[nodiscard]] QPointF place(double size, double microseconds) const;
    [[nodiscard]] QPolygonF curve(Way way) const;

    Trials trials_;
    QRectF decades_;  ///< Of size across, and of time upwards.
};

}  // namespace gridlens::ui
