#include "ui/paint/stage/stage_layout.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "ui/paint/fonts.h"
#include "ui/paint/stage/stage_panels.h"

namespace gridlens::ui {
namespace {

/// Tries cell sizes in one direction of flow. "Along" is that direction, and "across" the other.
class Arranger {
public:
    Arranger(const StageScene& scene, StageLayout& layout, const QRectF& area, double unit, bool flows_down)
        : scene_(scene), layout_(layout), area_(area), unit_(unit), flows_down_(flows_down) {
        for (StagePanel& panel : layout.panels) {
            if (layers_.empty() || layers_.back().front()->layer != panel.layer) layers_.emplace_back();
            layers_.back().push_back(&panel);
        }
        for (const CellGrid& grid : layout.grids)
            if (!is_box(grid))
                most_characters_ = std::max(most_characters_, scene.recording.looks[grid.array].characters);
        for (const auto& layer : layers_) first_heading_ = std::max(first_heading_, layer.front()->heading_width);
    }

    /// The largest height of a cell at which everything fits.
    [[nodiscard]] double largest_cell() const {
        double fits = 0.2;
        double too_large = 3.6 * unit_;
        for (int round = 0; round < 14; ++round) {
            const double size = (fits + too_large) / 2;
            const QSizeF whole = extent(size);
            (whole.width() <= area_.width() && whole.height() <= area_.height() ? fits : too_large) = size;
        }
        return fits > 8 ? std::floor(fits) : fits;
    }

    void place(double size) {
        // Many rows make the cells low. They can still be wide, which leaves their arrows room.
        for (const double stretch : {1.7, 1.45, 1.2, 1.0}) {
            stretch_ = flows_down_ && size < 2 * unit_ ? stretch : 1;
            if (extent(size).width() <= area_.width()) break;
        }
        // Long vectors make the cells narrow. They can still be tall, which leaves their numbers room.
        for (const double height : {1.9, 1.6, 1.3, 1.0, 0.7}) {
            least_height_ = std::max(std::min(height * unit_, 2 * size), 0.7 * unit_);
            if (along(extent(size)) + unit_ * gap_count() <= along(area_.size()) &&
                extent(size).height() <= area_.height())
                break;
        }
        const QSizeF whole = extent(size);
        const double spare = along(area_.size()) - along(whole);
        const double extra =
            gap_count() == 0 ? 0 : std::clamp(spare / gap_count(), 0.0, (flows_down_ ? 3.2 : 5) * unit_);
        double position = along(area_.topLeft()) + (spare - extra * gap_count()) / 2;
        for (const auto& layer : layers_) {
            const QSizeF own = layer_size(layer, size, extra);
            double side = across(area_.topLeft()) + (across(area_.size()) - across(flows_down_ ? whole : own)) / 2;
            for (StagePanel* panel : layer) {
                const QSizeF part = panel_size(*panel, size, extra);
                const double start = position + (along(own) - along(part)) / 2;
                place_panel(*panel, flows_down_ ? QPointF(side, start) : QPointF(start, side), size, extra);
                side += across(part) + unit_;
            }
            if (flows_down_) align_with_sources(layer, whole.width() - own.width());
            position += along(own) + layer_gap() + extra;
        }
    }

private:
    [[nodiscard]] double along(QSizeF size) const { return flows_down_ ? size.height() : size.width(); }
    [[nodiscard]] double across(QSizeF size) const { return flows_down_ ? size.width() : size.height(); }
    [[nodiscard]] double along(QPointF point) const { return flows_down_ ? point.y() : point.x(); }
    [[nodiscard]] double across(QPointF point) const { return flows_down_ ? point.x() : point.y(); }
    [[nodiscard]] bool is_box(const CellGrid& grid) const { return scene_.recording.looks[grid.array].is_one_threads; }
    [[nodiscard]] double layer_gap() const { return (flows_down_ ? 1.5 : 1.6) * unit_; }
    [[nodiscard]] double row_gap() const { return (flows_down_ ? 1.1 : 1.4) * unit_; }

    [[nodiscard]] double gap_count() const {
        const std::size_t between_rows = flows_down_ ? layout_.grids.size() - layout_.panels.size() : 0;
        return static_cast<double>(layers_.size() - 1 + between_rows);
    }

    /// Cells grow wider for longer numbers. Where arrays stand above each other, all have the same width, so that their
    /// columns line up. A long vector has narrow cells, but they stay tall enough to be seen.
    [[nodiscard]] QSizeF cell_size(const CellGrid& grid, double size) const {
        const int own = scene_.recording.looks[grid.array].characters;
        if (is_box(grid))
            return {std::round((1.2 + 0.62 * std::max(own, 2)) * unit_), std::round(std::max(size, 1.9 * unit_))};
        const double width =
            size * std::max(grid.row_length == 0 ? stretch_ : 1, 0.15 + 0.38 * (flows_down_ ? most_characters_ : own));
        return {width > 8 ? std::floor(width) : width,
                grid.row_length == 0 ? std::max(size, std::round(least_height_)) : size};
    }

    /// Around the cells, for the heading and the indices.
    [[nodiscard]] QMarginsF margins(const StagePanel& panel) const {
        const CellGrid& grid = layout_.grids[panel.first_grid];
        const double line_numbers = grid.row_length != 0 ? (grid.lines.indices.back() > 99 ? 1.8 : 1.3) * unit_ : 0;
        const double column_numbers = is_box(grid) || (flows_down_ && grid.row_length == 0) ? 0 : unit_;
        if (!flows_down_ && panel.grid_count == 1)
            return {line_numbers, (is_box(grid) ? 2.5 : 1.6) * unit_ + column_numbers, 0, 0};
        const bool is_first = std::ranges::any_of(layers_, [&](const auto& layer) { return layer.front() == &panel; });
        return {(is_first && flows_down_ ? first_heading_ : panel.heading_width) + 0.7 * unit_ + line_numbers,
                column_numbers, 0, 0};
    }

    [[nodiscard]] QSizeF panel_size(const StagePanel& panel, double size, double extra) const {
        QSizeF cells(0, -row_gap() - (flows_down_ ? extra : 0));
        for (std::size_t index = 0; index < panel.grid_count; ++index) {
            const CellGrid& grid = layout_.grids[panel.first_grid + index];
            const QSizeF cell = cell_size(grid, size);
            cells = {std::max(cells.width(), grid.columns.length() * cell.width()),
                     cells.height() + grid.lines.length() * cell.height() + row_gap() + (flows_down_ ? extra : 0)};
        }
        const double heading = flows_down_ ? 0
                               : is_box(layout_.grids[panel.first_grid])
                                   ? panel.heading_width
                                   : 2 * panel.heading_width + (panel.is_partial ? 2.5 : 0.5) * unit_;
        return cells.grownBy(margins(panel)).expandedTo({heading, 0});
    }

    [[nodiscard]] QSizeF layer_size(const std::vector<StagePanel*>& layer, double size, double extra) const {
        double length = 0;
        double breadth = -unit_;
        for (const StagePanel* panel : layer) {
            const QSizeF part = panel_size(*panel, size, extra);
            length = std::max(length, along(part));
            breadth += across(part) + unit_;
        }
        return flows_down_ ? QSizeF(breadth, length) : QSizeF(length, breadth);
    }

    [[nodiscard]] QSizeF extent(double size) const {
        double length = -layer_gap();
        double breadth = 0;
        for (const auto& layer : layers_) {
            const QSizeF own = layer_size(layer, size, 0);
            length += along(own) + layer_gap();
            breadth = std::max(breadth, across(own));
        }
        return flows_down_ ? QSizeF(breadth, length) : QSizeF(length, breadth);
    }

    void place_panel(StagePanel& panel, QPointF corner, double size, double extra) {
        const QMarginsF around = margins(panel);
        QPointF origin = corner + QPointF(around.left(), around.top());
        for (std::size_t index = 0; index < panel.grid_count; ++index) {
            CellGrid& grid = layout_.grids[panel.first_grid + index];
            grid.origin = origin.toPoint();
            grid.cell = cell_size(grid, size);
            origin.ry() += grid.bounds().height() + row_gap() + (flows_down_ ? extra : 0);
        }
        const CellGrid& first = layout_.grids[panel.first_grid];
        const double line_numbers = first.row_length != 0 ? 1.5 * unit_ : 0;
        if (flows_down_ || panel.grid_count > 1)
            panel.heading = {first.origin.x() - line_numbers - 0.7 * unit_ - panel.heading_width,
                             first.origin.y() + first.cell.height() / 2 - 1.15 * unit_, panel.heading_width,
                             2.3 * unit_};
        else
            panel.heading = {first.origin.x(), corner.y(), first.bounds().width(), (is_box(first) ? 2.3 : 1.4) * unit_};
    }

    /// Where that element's column is, if a vector shows it or a neighbour.
    [[nodiscard]] static double x_of(const CellGrid& grid, double element) {
        if (grid.row_length != 0) return grid.bounds().center().x();
        const std::vector<std::int64_t>& indices = grid.columns.indices;
        const auto below = static_cast<std::int64_t>(std::floor(element));
        const std::size_t place =
            std::min<std::size_t>(std::ranges::lower_bound(indices, below) - indices.begin(), indices.size() - 1);
        const double fraction = indices[place] == below ? element - std::floor(element) : 0;
        return grid.origin.x() + (grid.columns.places[place] + fraction + 0.5) * grid.cell.width();
    }

    /// Moves a layer to the right, by up to `room`, so that the arrows into it are as steep as they can be.
    void align_with_sources(const std::vector<StagePanel*>& layer, double room) {
        double sum = 0;
        double count = 0;
        for (const auto& [ends, link] : scene_.recording.flow.links) {
            const auto from = std::ranges::find(layout_.grids, ends.first, &CellGrid::array);
            const auto to = std::ranges::find_if(layer, [&, array = ends.second](const StagePanel* panel) {
                return layout_.grids[panel->first_grid].array == array;
            });
            if (to == layer.end() || from == layout_.grids.end()) continue;
            const CellGrid& target = layout_.grids[(*to)->first_grid];
            if (from->cell.isEmpty() || from->origin.y() >= target.origin.y()) continue;
            // The rows of a double buffer stand for either half, and are all as wide as what flows in.
            const bool is_folded = (from->row != nullptr && from->row->end != INT64_MAX) ||
                                   (target.row != nullptr && target.row->end != INT64_MAX);
            sum += is_folded ? from->origin.x() - target.origin.x()
                             : x_of(*from, link.from_element) - x_of(target, link.to_element);
            ++count;
        }
        const QPointF shift(count == 0 ? 0 : std::round(std::clamp(sum / count, 0.0, std::max(room, 0.0))), 0);
        for (StagePanel* panel : layer) {
            panel->heading.translate(shift);
            for (std::size_t index = 0; index < panel->grid_count; ++index)
                layout_.grids[panel->first_grid + index].origin += shift;
        }
    }

    const StageScene& scene_;
    StageLayout& layout_;
    QRectF area_;
    double unit_;  ///< The size of the font.
    bool flows_down_;
    std::vector<std::vector<StagePanel*>> layers_;
    int most_characters_ = 1;
    double stretch_ = 1, least_height_ = 0.7 * unit_;  ///< Of a vector's cells.
    double first_heading_ = 0;                         ///< The widest of those at the left edge.
};

}  // namespace

std::optional<std::size_t> GridAxis::find(std::int64_t index) const {
    // Most axes have no gap, so the place can be worked out.
    if (const auto guess = static_cast<std::size_t>(index - indices.front());
        guess < indices.size() && indices[guess] == index)
        return guess;
    const auto found = std::ranges::lower_bound(indices, index);
    return found != indices.end() && *found == index ? std::optional<std::size_t>(found - indices.begin())
                                                     : std::nullopt;
}

std::optional<std::size_t> CellGrid::slot_of(std::int64_t element) const {
    const std::int64_t line = row_length != 0 ? rules::element_holding(element, row_length) : 0;
    const std::optional<std::size_t> y = lines.find(line);
    const std::optional<std::size_t> x = columns.find(element - line * row_length);
    return x && y ? std::optional(*y * columns.indices.size() + *x) : std::nullopt;
}

steps::Cell CellGrid::cell_in(std::size_t slot) const {
    const std::size_t width = columns.indices.size();
    return {array, lines.indices[slot / width] * row_length + columns.indices[slot % width]};
}

QRectF CellGrid::rect_of(std::size_t slot) const {
    const std::size_t width = columns.indices.size();
    return {origin + QPointF(columns.places[slot % width] * cell.width(), lines.places[slot / width] * cell.height()),
            cell};
}

StageLayout::StageLayout(const StageScene& scene, const QRectF& area, const QFont& font) {
    choose_panels(scene, font, area.height(), *this);
    if (panels.empty()) return;
    const double unit = em(font);
    // The indices of the first and the last vector stand outside the layers.
    Arranger down(scene, *this, area.adjusted(0, unit, 0, -unit), unit, true);
    Arranger right(scene, *this, area, unit, false);
    // Vectors are read best above each other, and matrices side by side. So the other way must be clearly better.
    const bool has_matrix =
        std::ranges::any_of(grids, [](const CellGrid& grid) { return grid.lines.indices.size() > 1; });
    flows_down = !has_matrix || down.largest_cell() > 1.3 * right.largest_cell();
    Arranger& chosen = flows_down ? down : right;
    chosen.place(chosen.largest_cell());
}

std::optional<StageLayout::Hit> StageLayout::cell_at(QPointF point) const {
    for (const CellGrid& grid : grids)
        for (std::size_t slot = 0; grid.bounds().contains(point) && slot < grid.size(); ++slot)
            if (grid.rect_of(slot).contains(point))
                return Hit{grid.cell_in(slot), grid.row != nullptr ? std::optional(grid.row->step.end) : std::nullopt,
                           grid.rect_of(slot)};
    return std::nullopt;
}

std::optional<QRectF> StageLayout::rect_of(steps::Cell cell) const {
    for (const CellGrid& grid : grids | std::views::reverse)
        if (const auto slot = grid.array == cell.array ? grid.slot_of(cell.element) : std::nullopt)
            return grid.rect_of(*slot);
    return std::nullopt;
}

}  // namespace gridlens::ui
