#pragma once

#include "gpu/device/experiment.h"
#include "ui/paint/charts/chart.h"

namespace gridlens::ui {

/// Time against size on logarithmic axes, with a ring where each GPU curve crosses the CPU's.
class BreakEvenChart : public Chart {
public:
    void show_results(ExperimentResults results);
    [[nodiscard]] int height() const override { return em(font(), 17); }

private:
    void draw(QPainter& painter) override;
    void draw_axes(QPainter& painter) const;
    [[nodiscard]] QRectF plot() const;
    [[nodiscard]] QPointF place(double size, double microseconds) const;
    [[nodiscard]] QPolygonF curve(ExperimentVariant variant) const;

    ExperimentResults results_;
    QRectF decades_;  ///< The axis ranges as log10: size in x, time in y.
};

}  // namespace gridlens::ui
