#include "ui/paint/stage/stage_figure.h"

#include <algorithm>
#include <cmath>

#include "ui/paint/colours.h"
#include "ui/paint/fonts.h"
#include "ui/paint/stage/stage_headings.h"

namespace gridlens::ui {
namespace {

constexpr double smallest_legible_type = 7.5;

/// What has happened to a cell.
struct CellMarks {
    bool is_read = false, is_written = false, is_followed = false, is_faulty = false, is_touched = false;
    int atomics = 0;
    std::optional<std::uint32_t> fragment_lane;
    bool is_chosen_threads = false;  ///< The chosen thread holds it in a fragment.
};

class StagePainter {
public:
    StagePainter(const StageScene& scene, StageFigure& stage, const PlaceFinder& places, const QRectF& visible,
                 double unit)
        : scene_(scene), run_(scene.recording.run), stage_(stage), places_(places), visible_(visible), unit_(unit) {
        mark_cells();
    }

    void draw() {
        for (std::size_t grid = 0; grid < marks_.size(); ++grid) for_each_visible_cell(grid, &StagePainter::fill_cell);
        for (const StageArrow& arrow : stage_.arrows) draw_arrow(arrow);
        for (std::size_t grid = 0; grid < marks_.size(); ++grid) {
            const CellGrid& cells = stage_.layout.grids[grid];
            if (type_size(cells, scene_.recording.looks[cells.array].characters) < smallest_legible_type)
                stage_.shows_all_values = false;
            else if (time_of(cells))
                for_each_visible_cell(grid, &StagePainter::write_value);
            if (lane_type_size(cells) >= smallest_legible_type - 1)
                for_each_visible_cell(grid, &StagePainter::write_lane);
        }
        frame_focus();
    }

private:
    void mark_cells() {
        for (const CellGrid& grid : stage_.layout.grids) {
            std::vector<CellMarks>& own = marks_.emplace_back(grid.size());
            // In a row, the values that it has written stand out from those that it only keeps.
            if (grid.row != nullptr && grid.row->step.end != 0) {
                for (const steps::AccessIndex write : grid.row->writes)
                    if (const auto slot = grid.slot_of(run_.accesses[write].cell.element)) own[*slot].is_touched = true;
                continue;
            }
            const std::vector<std::int64_t>& touched = scene_.recording.flow.use_of(grid.array)->elements;
            for (std::size_t slot = 0; slot < own.size(); ++slot)
                own[slot].is_touched = std::ranges::binary_search(touched, grid.cell_in(slot).element);
        }
        const steps::AccessIndex end = run_.accesses_before(scene_.step.end);
        const bool shows_lanes = scene_.shows_fragment_lanes();
        for (steps::AccessIndex index = run_.accesses_before(scene_.step.begin); index < end; ++index) {
            const steps::Access& access = run_.accesses[index];
            const std::optional<StagePlace> place = places_.place_of(index);
            if (!place) continue;
            CellMarks& marks = marks_[place->grid][place->slot];
            (access.writes ? marks.is_written : marks.is_read) = true;
            marks.is_faulty |= access.is_skipped || (access.is_unset && !access.writes);
            marks.atomics += access.is_atomic && access.writes ? 1 : 0;
            if (!shows_lanes || access.fragment_lane == steps::Access::no_lane) continue;
            marks.fragment_lane = std::uint32_t{access.fragment_lane};
            marks.is_chosen_threads |= access.thread / warp_size * warp_size + access.fragment_lane == scene_.thread;
        }
        if (scene_.focus == nullptr) return;
        for (const steps::AccessIndex index : scene_.focus->accesses)
            if (const auto place = index < end ? places_.place_of(index) : std::nullopt)
                marks_[place->grid][place->slot].is_followed = true;
    }

    void for_each_visible_cell(std::size_t index, void (StagePainter::*visit)(StagePlace)) {
        const CellGrid& grid = stage_.layout.grids[index];
        const bool is_all_visible = visible_.contains(grid.bounds());
        for (std::size_t slot = 0; slot < grid.size(); ++slot)
            if (is_all_visible || grid.rect_of(slot).intersects(visible_)) (this->*visit)({index, slot});
    }

    [[nodiscard]] double type_size(const CellGrid& grid, qsizetype characters) const {
        return std::min({0.62 * grid.cell.height(), 1.5 * unit_,
                         (grid.cell.width() - 2) / (0.64 * static_cast<double>(characters) + 0.3)});
    }

    /// A lane's two digits may fill their cell, because a 16 x 16 tile leaves little room.
    [[nodiscard]] double lane_type_size(const CellGrid& grid) const {
        return std::min({0.82 * grid.cell.height(), 1.2 * unit_, (grid.cell.width() - 2) / 1.3});
    }

    /// Cells that are too narrow for a gap join a neighbour of the same colour, so that a long vector is few shapes.
    void add_plain_cell(const QRectF& rect, const QColor& fill) {
        auto* last = stage_.figure.shapes.empty() ? nullptr : std::get_if<Figure::Box>(&stage_.figure.shapes.back());
        if (last != nullptr && last->fill == fill && last->rect.top() == rect.top() &&
            std::abs(last->rect.right() - rect.left()) < 0.01)
            last->rect.setRight(rect.right());
        else
            stage_.figure.add(Figure::Box{rect, fill});
    }

    /// Nothing for a row that has not begun.
    [[nodiscard]] std::optional<steps::Time> time_of(const CellGrid& grid) const {
        if (grid.row == nullptr) return scene_.step.end;
        return grid.row->step.begin < scene_.step.end ? std::optional(std::min(grid.row->step.end, scene_.step.end))
                                                      : std::nullopt;
    }

    void fill_cell(StagePlace place) {
        const CellGrid& grid = stage_.layout.grids[place.grid];
        const CellMarks& marks = marks_[place.grid][place.slot];
        const steps::Cell cell = grid.cell_in(place.slot);
        const QRectF rect =
            grid.rect_of(place.slot).adjusted(0, 0, grid.cell.width() > 5 ? -1 : 0, grid.cell.height() > 5 ? -1 : 0);
        const std::optional<steps::Time> time = time_of(grid);
        const QColor& plain = !time ? coming_cell_ : marks.is_touched ? touched_cell_ : own_colours_.cell;
        const QColor& fill = marks.is_written    ? own_colours_.written
                             : marks.is_read     ? own_colours_.read
                             : marks.is_followed ? own_colours_.followed_cell
                                                 : plain;
        const bool is_outside = static_cast<std::uint64_t>(cell.element) >= run_.arrays[cell.array].shape.count();
        if (marks.is_faulty || is_outside)
            stage_.figure.add(
                Figure::Box{rect, colours_.panel, marks.is_faulty ? colours_.error : colours_.border, 1.5, 0, true});
        else if (marks.fragment_lane)
            stage_.figure.add(Figure::Box{rect, own_colours_.of_lane(*marks.fragment_lane),
                                          marks.is_chosen_threads ? colours_.text : QColor(),
                                          marks.is_chosen_threads ? 1.5 : 0});
        else
            add_plain_cell(rect, fill);
        if (const QColor pixel = time ? scene_.recording.colour_at(cell, *time) : QColor(); pixel.isValid()) {
            const double rim = std::round(0.14 * rect.width());
            stage_.figure.add(Figure::Box{rect.adjusted(rim, rim, -rim, -rim), pixel});
        }
        draw_queue(rect, marks.atomics);
    }

    /// The threads that update a cell atomically stand in line at its corner.
    void draw_queue(const QRectF& cell, int length) {
        constexpr int longest = 6;
        const double size = std::min(0.45 * unit_, cell.width() / 4);
        for (int index = 0; index < std::min(length, longest) && size >= 2; ++index)
            stage_.figure.add(
                Figure::Box{{cell.right() - size - 1, cell.top() - (index + 1) * (size + 1.5), size, size},
                            colours_.compute,
                            {},
                            0,
                            size / 2});
    }

    void write_value(StagePlace place) {
        const CellGrid& grid = stage_.layout.grids[place.grid];
        const CellMarks& marks = marks_[place.grid][place.slot];
        const auto size_for = [&](qsizetype characters) { return type_size(grid, characters); };
        const double size = size_for(scene_.recording.looks[grid.array].characters);
        const QString text = scene_.recording.text_at(grid.cell_in(place.slot), time_of(grid).value());
        if (text.isEmpty() || marks.fragment_lane) return;
        const bool is_legible = size_for(text.size()) >= smallest_legible_type - 1;
        const bool stands_out = marks.is_touched || marks.is_followed;
        stage_.figure.add(Figure::Text{grid.rect_of(place.slot).adjusted(0, 0, -1, -1),
                                       is_legible ? text : QStringLiteral("…"),
                                       stands_out ? colours_.text : mix(colours_.panel, colours_.muted, 0.7),
                                       std::floor(is_legible ? std::min(size, size_for(text.size())) : size)});
    }

    void write_lane(StagePlace place) {
        const CellGrid& grid = stage_.layout.grids[place.grid];
        if (const std::optional<std::uint32_t> lane = marks_[place.grid][place.slot].fragment_lane)
            stage_.figure.add(Figure::Text{grid.rect_of(place.slot).adjusted(0, 0, -1, -1), QString::number(*lane),
                                           colours_.text, std::floor(lane_type_size(grid))});
    }

    [[nodiscard]] QRectF bounds_of(std::size_t grid, const std::vector<std::size_t>& cells) const {
        QRectF bounds;
        for (const std::size_t slot : cells) bounds |= stage_.layout.grids[grid].rect_of(slot);
        return bounds.adjusted(-0.5, -0.5, -0.5, -0.5);
    }

    /// Works in a frame in which the flow goes down. `swap` turns a point into that frame and back.
    [[nodiscard]] Figure::Arrow route(const StageArrow& arrow, QRectF from, QRectF to, bool is_branch) const {
        const bool flows_down = stage_.layout.flows_down || is_branch;
        const auto swap = [&](QPointF point) { return flows_down ? point : point.transposed(); };
        from = {swap(from.topLeft()), swap(from.bottomRight())};
        to = {swap(to.topLeft()), swap(to.bottomRight())};
        const auto curve = [&](QPointF start, QPointF first, QPointF second, QPointF end) {
            return Figure::Arrow{swap(start), swap(first), swap(second), swap(end), {}};
        };
        if (arrow.from_grid == arrow.to_grid && stage_.layout.grids[arrow.to_grid].row_length != 0)
            return curve(from.center(), to.center(), from.center(), to.center());
        // Arrows that meet in one cell come in side by side.
        const double lean = to.center().x() - from.center().x();
        const double start = from.center().x() + std::clamp(lean / 6, -from.width() / 4, from.width() / 4);
        const double end = to.center().x() - std::clamp(lean / 3, -0.3 * to.width(), 0.3 * to.width());
        const bool goes_on = to.top() >= from.bottom();
        if (!goes_on && from.top() < to.bottom()) {
            const double top = std::min(from.top(), to.top()) - std::min(unit_ + std::abs(lean) / 5, 3 * unit_);
            return curve({start, from.top()}, {start, top}, {end, top}, {end, to.top()});
        }
        QPointF first(start, goes_on ? from.bottom() : from.top());
        QPointF last(end, goes_on ? to.top() : to.bottom());
        if (is_branch) return curve(first, last, first, last);
        // Inside a grid, an arrow goes straight to the edge, and keeps to the side of the cells, clear of their
        // numbers.
        const auto way_to_edge = [&](std::size_t index, const QRectF& run, QPointF& point, bool is_forwards) {
            const CellGrid& grid = stage_.layout.grids[index];
            const double cell = swap({grid.cell.width(), grid.cell.height()}).x();
            const double edge = swap(is_forwards ? grid.bounds().bottomRight() : grid.bounds().topLeft()).y();
            if (std::abs(edge - point.y()) < cell / 2) return QPointF();
            point.setX(run.center().x() + (qRound(run.width() / cell) % 2 == 1 ? 0.36 * cell : 0));
            return QPointF(0, edge - point.y());
        };
        const QPointF lead_out = way_to_edge(arrow.from_grid, from, first, goes_on);
        const QPointF lead_in = -way_to_edge(arrow.to_grid, to, last, !goes_on);
        const QPointF pull(0, ((last - lead_in).y() - (first + lead_out).y()) * 0.55);
        Figure::Arrow shape = curve(first, first + lead_out + pull, last - lead_in - pull, last);
        shape.lead_out = swap(lead_out);
        shape.lead_in = swap(lead_in);
        return shape;
    }

    void draw_arrow(const StageArrow& arrow) {
        const CellGrid& target = stage_.layout.grids[arrow.to_grid];
        const bool is_branch = stage_.layout.grids[arrow.from_grid].row != nullptr && target.row != nullptr;
        const QRectF from = bounds_of(arrow.from_grid, arrow.from_slots);
        const QRectF to = bounds_of(arrow.to_grid, arrow.to_slots);
        if (!(from | to).intersects(visible_)) return;
        const bool is_followed = arrow.kind != StageArrow::Other;
        // Between narrow cells, thick lines with heads would run together.
        const bool is_fine = arrow.to_slots.size() == 1 && target.cell.width() < 0.8 * unit_ && is_branch;
        Figure::Arrow shape = route(arrow, from, to, is_branch);
        shape.colour = is_followed ? own_colours_.followed : own_colours_.other_arrows;
        const bool is_flat = is_branch && arrow.to_slots.size() == 1 &&
                             std::abs(to.x() - from.x()) > 5 * std::abs(to.top() - from.bottom());
        shape.width = is_flat && to.width() < 2.5 * unit_ ? 0.7
                      : is_fine || !is_followed           ? 1
                                                          : (is_branch ? 0.11 : 0.14) * unit_;
        shape.head = is_fine ? 0 : (is_followed && !is_branch ? 0.68 : 0.5) * unit_;
        shape.style = arrow.is_address ? Qt::DotLine : arrow.kind == StageArrow::Coming ? Qt::DashLine : Qt::SolidLine;
        for (const QRectF& ends : {from, to})
            if ((!is_branch || arrow.to_slots.size() > 1) && std::ranges::count(framed_, ends) == 0) {
                stage_.figure.add(Figure::Box{ends, {}, shape.colour, is_followed ? 0.13 * unit_ : 1, 2});
                if (is_followed) framed_.push_back(ends);
            }
        stage_.figure.add(shape);
    }

    void frame_focus() {
        const steps::Focus* focus = scene_.focus;
        if (focus == nullptr ||
            (!scene_.is_focus_chosen &&
             std::ranges::count(stage_.arrows, StageArrow::Other, &StageArrow::kind) == std::ssize(stage_.arrows)))
            return;
        const std::optional<StagePlace> place =
            focus->accesses.empty() ? std::nullopt : places_.place_of(focus->write.value_or(focus->accesses.front()));
        const std::optional<QRectF> rect =
            place ? stage_.layout.grids[place->grid].rect_of(place->slot) : stage_.layout.rect_of(focus->cell);
        if (rect)
            stage_.figure.add(Figure::Box{rect->adjusted(-1.5, -1.5, 0.5, 0.5), {}, colours_.text, 0.17 * unit_, 2.5});
    }

    const StageScene& scene_;
    const steps::BlockRun& run_;
    StageFigure& stage_;
    const PlaceFinder& places_;
    QRectF visible_;
    double unit_;
    const Colours& colours_ = Colours::current();
    StageColours own_colours_;
    QColor touched_cell_ = mix(own_colours_.cell, colours_.border, 0.45),
           coming_cell_ = mix(own_colours_.cell, colours_.panel, 0.4);
    std::vector<std::vector<CellMarks>> marks_;  ///< By grid and slot.
    std::vector<QRectF> framed_;
};

}  // namespace

StageFigure::StageFigure(const StageScene& scene, const QRectF& area, const QRectF& visible, const QFont& font)
    : layout(scene, area, font) {
    const PlaceFinder places(scene, layout);
    arrows = find_arrows(scene, layout, places);
    StagePainter(scene, *this, places, visible, em(font)).draw();
    draw_headings(scene, layout, font, figure);
}

}  // namespace gridlens::ui
