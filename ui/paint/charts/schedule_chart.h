#pragma once

#include <QPixmap>

#include "gpu/device/schedule.h"
#include "ui/paint/charts/chart.h"

namespace gridlens::ui {

/// A row per SM, with its blocks along time. Dragging moves the playhead.
class ScheduleChart : public Chart {
    Q_DECLARE_TR_FUNCTIONS(gridlens::ui::ScheduleChart)

public:
    /// `block_warps` sets how deep a block's colour is, so that a full SM looks the same whatever the shape.
    void show_schedule(const std::shared_ptr<const Schedule>& schedule, std::uint32_t block_warps, std::uint32_t tick,
                       std::optional<std::uint32_t> selected);
    [[nodiscard]] int height() const override { return em(font(), 15); }
    void lay_out(int width, const QFont& font) override;
    /// Nothing while there is no schedule.
    [[nodiscard]] std::optional<std::uint32_t> tick_at(QPointF point) const;

private:
    void draw(QPainter& painter) override;
    void draw_blocks(QPainter& painter) const;
    [[nodiscard]] QRectF plot() const;
    [[nodiscard]] QRectF box_of(const BlockRun& run) const;

    std::shared_ptr<const Schedule> schedule_;
    std::uint32_t tick_ = 0, span_ = 1, block_warps_ = 1;
    std::optional<std::uint32_t> selected_;
    QPixmap blocks_;  ///< Kept while only the playhead moves.
};

}  // namespace gridlens::ui
