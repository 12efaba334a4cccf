#pragma once

#include "gpu/analysis/occupancy.h"
#include "ui/charts/chart.h"

namespace gridlens::ui {

/// One SM's warp slots, coloured by the block that takes each, and filled as far as its lanes have threads.
class SmDiagram : public Chart {
public:
    using Chart::Chart;
    void show_occupancy(const Occupancy& occupancy);

private:
    static constexpr std::uint32_t slots_per_row = 16;

    [[nodiscard]] int wanted_height() const override;
    void draw(QPainter& painter) override;

    Occupancy occupancy_;
};

}  // namespace gridlens::ui
