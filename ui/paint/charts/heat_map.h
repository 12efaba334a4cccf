#pragma once

#include "gpu/model/launch.h"
#include "ui/paint/charts/chart.h"

namespace gridlens::ui {

/// A value for each block x and block y, on a logarithmic scale from the best to the worst.
class HeatMap : public Chart {
    Q_DECLARE_TR_FUNCTIONS(gridlens::ui::HeatMap)

public:
    struct Cell {
        Launch launch;
        std::optional<double> cost;  ///< Positive, and lower is better.
        QString text;
        bool is_open = false, is_best = false;
    };

    /// Where several differ only in z, the first is shown.
    void show_cells(const std::vector<Cell>& cells);
    [[nodiscard]] QRectF box_of(Dim3 block) const;
    [[nodiscard]] int height() const override { return static_cast<int>(ys_.size() + 1) * row_height(); }
    [[nodiscard]] std::optional<Launch> launch_at(QPointF point) const;

private:
    [[nodiscard]] int row_height() const { return line_height() + (ys_.size() > 6 ? 1 : 8); }
    void draw(QPainter& painter) override;

    std::vector<Cell> cells_;
    std::vector<std::uint32_t> xs_, ys_;
};

}  // namespace gridlens::ui
