#pragma once

#include "gpu/analysis/occupancy.h"
#include "ui/paint/charts/chart.h"

namespace gridlens::ui {

/// One SM's warp slots, coloured by the block that takes each, and filled as far as its lanes have threads.
class SmDiagram : public Chart {
public:
    void show_occupancy(const Occupancy& occupancy);
    [[nodiscard]] int height() const override;

private:
    static constexpr std::uint32_t slots_per_row = 16;

    void draw(QPainter& painter) override;

    Occupancy occupancy_;
};

}  // namespace gridlens::ui
