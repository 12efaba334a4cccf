#include "ui/paint/stage/stage_headings.h"

#include <algorithm>
#include <cmath>

#include "ui/paint/colours.h"
#include "ui/paint/fonts.h"

namespace gridlens::ui {
namespace {

class HeadingPainter {
public:
    HeadingPainter(const StageScene& scene, const StageLayout& layout, const QFont& font, Figure& figure)
        : scene_(scene), layout_(layout), font_(font), figure_(figure), unit_(em(font)) {}

    void draw(const StagePanel& panel) {
        const CellGrid& first = layout_.grids[panel.first_grid];
        const bool is_box = scene_.recording.looks[first.array].is_one_threads;
        const bool is_beside = layout_.flows_down || panel.grid_count > 1;
        if (is_beside || is_box)
            draw_name_above_memory(panel, is_beside ? Qt::AlignRight : Qt::AlignHCenter);
        else
            draw_name_before_memory(panel);
        for (std::size_t index = 1; index < panel.grid_count; ++index)
            draw_row_label(panel, layout_.grids[panel.first_grid + index]);
        if (is_box) return;
        if (panel.is_partial && is_beside)
            draw_map(first, {panel.heading.right() - 2.6 * unit_, panel.heading.bottom() + 0.15 * unit_, 2.6 * unit_,
                             (first.row_length != 0 ? 2 : 0.3) * unit_});
        if (first.row_length != 0) draw_indices(first, first.lines, Qt::LeftEdge);
        if (first.row_length != 0 || !layout_.flows_down || panel.layer == layout_.panels.front().layer)
            draw_indices(first, first.columns, Qt::TopEdge);
        else if (panel.layer == layout_.panels.back().layer && panel.grid_count == 1)
            draw_indices(first, first.columns, Qt::BottomEdge);
        else
            draw_indices_inside(first);
    }

private:
    [[nodiscard]] Figure::Text name_of(const StagePanel& panel, const QRectF& rect, Qt::Alignment alignment) const {
        return {rect, panel.name, colours_.text, std::round(1.1 * unit_), alignment, true, true};
    }

    void draw_name_above_memory(const StagePanel& panel, Qt::Alignment alignment) {
        const QRectF top(panel.heading.topLeft(), QSizeF(panel.heading.width(), 1.25 * unit_));
        figure_.add(name_of(panel, top, alignment));
        figure_.add(
            Figure::Text{top.translated(0, 1.1 * unit_), panel.memory, colours_.muted, 0.85 * unit_, alignment});
    }

    void draw_name_before_memory(const StagePanel& panel) {
        const Figure::Text name = name_of(panel, panel.heading, Qt::AlignLeft);
        const Figure::Text memory{panel.heading.translated(width_of(name, font_) + 0.5 * unit_, 1), panel.memory,
                                  colours_.muted, 0.85 * unit_, Qt::AlignLeft};
        figure_.add(name);
        figure_.add(memory);
        if (panel.is_partial)
            draw_map(layout_.grids[panel.first_grid], {memory.rect.left() + width_of(memory, font_) + 0.6 * unit_,
                                                       panel.heading.top(), 1.8 * unit_, 1.4 * unit_});
    }

    void draw_row_label(const StagePanel& panel, const CellGrid& grid) {
        const steps::Step row = grid.row->step;
        const bool is_current = row.begin < scene_.step.end && row.end > scene_.step.begin;
        const QColor colour = is_current                    ? colours_.accent
                              : row.begin < scene_.step.end ? colours_.text
                                                            : with_alpha(colours_.muted, 0.55);
        figure_.add(Figure::Text{{panel.heading.left(), grid.origin.y(), panel.heading.width(), grid.cell.height()},
                                 grid.label,
                                 colour,
                                 std::min(0.92 * unit_, grid.cell.height() + 0.5 * unit_),
                                 Qt::AlignRight});
    }

    /// The whole array, with the part that is shown.
    void draw_map(const CellGrid& grid, const QRectF& map) {
        const auto count = static_cast<double>(scene_.recording.run.arrays[grid.array].shape.count());
        const double width = grid.row_length != 0 ? static_cast<double>(grid.row_length) : count;
        const auto span = [](const GridAxis& axis, double size, double pixels) {
            const double length = std::clamp(
                static_cast<double>(axis.indices.back() - axis.indices.front() + 1) / size * pixels, 2.5, pixels);
            return std::pair(
                std::clamp(static_cast<double>(axis.indices.front()) / size * pixels, 0.0, pixels - length), length);
        };
        const auto [left, across] = span(grid.columns, width, map.width());
        const auto [top, down] = span(grid.lines, count / width, map.height());
        figure_.add(Figure::Box{map, colours_.border});
        figure_.add(Figure::Box{{map.left() + left, map.top() + top, across, down}, colours_.accent});
    }

    /// Where numbers would touch, only every second, fourth and so on is written.
    void draw_indices(const CellGrid& grid, const GridAxis& axis, Qt::Edge edge) {
        const double size = 0.75 * unit_;
        const bool is_upright = edge == Qt::LeftEdge;
        const double cell = is_upright ? grid.cell.height() : grid.cell.width();
        const double room =
            is_upright ? 1.15 * size
                       : (0.64 * static_cast<double>(QString::number(axis.indices.back()).size()) + 0.5) * size;
        std::size_t every = 1;
        while (static_cast<double>(every) * cell < room) every *= 2;
        // One number beside several cells would seem to be about them all.
        if (every > 1 && every >= axis.indices.size()) return;
        const QRectF bounds = grid.bounds();
        for (std::size_t index = 0; index < axis.indices.size(); index += every) {
            const double start = axis.places[index] * cell;
            const QRectF rect =
                is_upright
                    ? QRectF(bounds.left() - 0.3 * unit_, bounds.top() + start, 0, cell)
                    : QRectF(bounds.left() + start,
                             edge == Qt::TopEdge ? bounds.top() - 1.1 * unit_ : bounds.bottom() + 1, cell, unit_);
            figure_.add(Figure::Text{rect, QString::number(axis.indices[index]), colours_.muted, size,
                                     is_upright ? Qt::AlignRight : Qt::AlignHCenter});
        }
    }

    /// Arrows pass above and below a vector in the middle, so its indices go into the corners of its cells.
    void draw_indices_inside(const CellGrid& grid) {
        for (std::size_t slot = 0;
             slot < grid.size() && grid.cell.height() >= (grid.columns.indices.back() > 9 ? 3.2 : 2.5) * unit_; ++slot)
            figure_.add(Figure::Text{{grid.rect_of(slot).topLeft() + QPointF(3, 3), QSizeF(0, 0.65 * unit_)},
                                     QString::number(grid.columns.indices[slot]),
                                     colours_.muted,
                                     0.62 * unit_,
                                     Qt::AlignLeft});
    }

    const StageScene& scene_;
    const StageLayout& layout_;
    const QFont& font_;
    Figure& figure_;
    double unit_;
    const Colours& colours_ = Colours::current();
};

}  // namespace

void draw_headings(const StageScene& scene, const StageLayout& layout, const QFont& font, Figure& figure) {
    HeadingPainter painter(scene, layout, font, figure);
    for (const StagePanel& panel : layout.panels) painter.draw(panel);
}

}  // namespace gridlens::ui
