#pragma once

#include <QFont>
#include <QRectF>

#include "ui/paint/stage/stage_scene.h"

// Places the arrays of a scene. The layers of the flow run downwards or to the right, whichever gives larger cells.
namespace gridlens::ui {

/// The columns or the rows of an array that are shown.
struct GridAxis {
    std::vector<std::int64_t> indices;  ///< Ascending.
    std::vector<double> places;         ///< In cells. A jump in the indices leaves a gap.

    [[nodiscard]] double length() const { return places.back() + 1; }
    [[nodiscard]] std::optional<std::size_t> find(std::int64_t index) const;
};

/// The cells of one array, or of one of its rows in time.
struct CellGrid {
    std::uint32_t array = 0;
    const steps::Row* row = nullptr;
    std::int64_t row_length = 0;  ///< In elements. Zero for a vector.
    GridAxis columns{}, lines{};
    QPointF origin{};
    QSizeF cell{};
    QString label{};  ///< Of a row.

    [[nodiscard]] QRectF bounds() const {
        return {origin, QSizeF(columns.length() * cell.width(), lines.length() * cell.height())};
    }
    [[nodiscard]] std::size_t size() const { return columns.indices.size() * lines.indices.size(); }
    /// A slot numbers the shown cells, line by line.
    [[nodiscard]] std::optional<std::size_t> slot_of(std::int64_t element) const;
    [[nodiscard]] steps::Cell cell_in(std::size_t slot) const;
    [[nodiscard]] QRectF rect_of(std::size_t slot) const;
};

/// An array with its name, or a group of rows.
struct StagePanel {
    std::size_t first_grid = 0, grid_count = 1;
    int layer = 0;
    QString name{}, memory{};
    double heading_width = 0;
    bool is_partial = false;  ///< Not all of its array is shown.
    QRectF heading{};
};

struct StageLayout {
    /// A cell, and the time whose value it shows. Nothing for the present.
    struct Hit {
        steps::Cell cell;
        std::optional<steps::Time> time;
        QRectF rect;
    };

    StageLayout(const StageScene& scene, const QRectF& area, const QFont& font);

    [[nodiscard]] std::optional<Hit> cell_at(QPointF point) const;
    /// Of the cell's last grid.
    [[nodiscard]] std::optional<QRectF> rect_of(steps::Cell cell) const;

    std::vector<CellGrid> grids;
    std::vector<StagePanel> panels;
    bool flows_down = false;
};

}  // namespace gridlens::ui
