#pragma once

#include "ui/charts/chart.h"

namespace gridlens::ui {

/// A row per bar: its name, the bar on a scale that all share, and its value in words.
class BarChart : public Chart {
public:
    struct Bar {
        QString name;
        double length = 0;
        QString value;
        QColor Colours::*colour = &Colours::transfer;
    };

    using Chart::Chart;
    void show_bars(std::vector<Bar> bars);

private:
    [[nodiscard]] int wanted_height() const override { return static_cast<int>(bars_.size()) * row_height(); }
    [[nodiscard]] int row_height() const { return line_height() * 4 / 3; }
    void draw(QPainter& painter) override;

    std::vector<Bar> bars_;
};

}  // namespace gridlens::ui
