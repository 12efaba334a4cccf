#pragma once

#include <functional>

#include "gpu/replay/warp_requests.h"
#include "ui/paint/charts/chart.h"

namespace gridlens::ui {

/// Draws 32 lanes, with a line from each to the sector, bank or address that it accesses. Each of those is a column, so
/// the area below the lanes shows what the request moves.
class WarpDiagram : public Chart {
    Q_DECLARE_TR_FUNCTIONS(gridlens::ui::WarpDiagram)

public:
    /// `request` may be null. `threads` is how many lanes the warp has.
    void show_request(const replay::WarpRequest* request, std::uint32_t threads, std::optional<std::uint32_t> selected);
    [[nodiscard]] QRectF lane_box(std::uint32_t lane) const;
    [[nodiscard]] std::size_t columns_in_use() const;
    [[nodiscard]] int height() const override { return em(font(), 15); }
    [[nodiscard]] std::optional<std::uint32_t> lane_at(QPointF point) const;

private:
    struct Column {
        std::vector<std::uint64_t>
            pieces;              ///< A bank's words, in the order of their wavefronts; else just its own number.
        std::uint32_t used = 0;  ///< For a sector: a bit per byte.
    };

    void draw(QPainter& painter) override;
    void arrange_banks();
    void arrange_in_order(std::uint64_t piece_bytes);
    void draw_lanes(QPainter& painter) const;
    void draw_sector(QPainter& painter, std::size_t column) const;
    void draw_bank(QPainter& painter, std::size_t column) const;
    void draw_key(QPainter& painter) const;
    [[nodiscard]] QRectF column_box(std::size_t column) const;
    [[nodiscard]] rules::MemorySpace space() const { return space_of(request_->access.memory); }

    std::optional<replay::WarpRequest> request_;
    std::uint32_t threads_ = warp_size;
    std::optional<std::uint32_t> selected_;
    std::vector<Column> columns_;
    std::array<std::size_t, warp_size> column_of_{};
};

}  // namespace gridlens::ui
