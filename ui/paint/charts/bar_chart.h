#pragma once

#include "ui/paint/charts/chart.h"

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

    void show_bars(std::vector<Bar> bars);
    [[nodiscard]] int height() const override { return static_cast<int>(bars_.size()) * row_height(); }
    [[nodiscard]] QString description() const override;

private:
    [[nodiscard]] int row_height() const { return line_height() * 4 / 3; }
    void draw(QPainter& painter) override;

    std::vector<Bar> bars_;
};

}  // namespace gridlens::ui
