#include "ui/paint/stage/stage_panels.h"

#include <QFontMetrics>
#include <algorithm>

#include "ui/paint/figure.h"
#include "ui/paint/fonts.h"
#include "ui/wording/quantities.h"
#include "ui/wording/steps.h"

namespace gridlens::ui {
namespace {

struct AxisLimits {
    std::int64_t whole;         ///< An axis up to this long is shown whole.
    std::size_t touched, page;  ///< If more than `touched` indices are touched, one page of them is shown.
};
constexpr AxisLimits vector_limits{32, 520, 256}, matrix_limits{12, 36, 16};
/// A small block is meant to be read, so of a long vector, such as 256 bins, it gets one legible page.
constexpr AxisLimits small_vector_limits{32, 72, 24};
constexpr std::uint32_t most_threads_of_small_block = 32;

GridAxis make_axis(std::vector<std::int64_t> touched, std::int64_t size, std::int64_t latest, AxisLimits limits) {
    constexpr double gap = 0.55;
    for (std::int64_t index = 0; size <= limits.whole && index < size; ++index) touched.push_back(index);
    if (size <= limits.whole) std::ranges::sort(touched);
    touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
    if (touched.size() > limits.touched) {
        const auto place = static_cast<std::size_t>(std::ranges::lower_bound(touched, latest) - touched.begin());
        const auto first = touched.begin() + static_cast<std::ptrdiff_t>(std::min(place / limits.page * limits.page,
                                                                                  touched.size() - limits.page));
        touched = {first, first + static_cast<std::ptrdiff_t>(limits.page)};
    }
    GridAxis axis{std::move(touched), {0}};
    for (std::size_t index = 1; index < axis.indices.size(); ++index)
        axis.places.push_back(axis.places.back() + 1 + (axis.indices[index] == axis.indices[index - 1] + 1 ? 0 : gap));
    return axis;
}

std::int64_t latest_element(const StageScene& scene, const steps::ArrayUse& use) {
    const steps::BlockRun& run = scene.recording.run;
    if (scene.is_focus_chosen && scene.focus->cell.array == use.array) return scene.focus->cell.element;
    const auto later = std::ranges::lower_bound(use.accesses, run.accesses_before(scene.step.end));
    return run.accesses[later == use.accesses.begin() ? *later : later[-1]].cell.element;
}

/// The element of the focus's latest access to that array, if it has had one.
std::optional<std::int64_t> followed_element(const StageScene& scene, const steps::ArrayUse& use) {
    if (scene.focus == nullptr) return std::nullopt;
    const steps::BlockRun& run = scene.recording.run;
    if (scene.focus->cell.array == use.array) return scene.focus->cell.element;
    const std::vector<steps::AccessIndex>& all = scene.focus->accesses;
    for (auto access = std::ranges::lower_bound(all, run.accesses_before(scene.step.end)); access != all.begin();)
        if (const steps::Cell cell = run.accesses[*--access].cell; cell.array == use.array) return cell.element;
    return std::nullopt;
}

CellGrid make_grid(const StageScene& scene, const steps::ArrayUse& use, const steps::Row* row) {
    const steps::Array& array = scene.recording.run.arrays[use.array];
    CellGrid grid{use.array, row};
    grid.lines = {{0}, {0}};
    if (scene.recording.looks[use.array].is_one_threads) {
        grid.columns = {{scene.thread}, {0}};
        return grid;
    }
    const auto count = static_cast<std::int64_t>(array.shape.count());
    const std::int64_t latest = latest_element(scene, use);
    const Recording::Look& look = scene.recording.looks[use.array];
    if (row != nullptr) {
        grid.columns = make_axis(
            {std::ranges::lower_bound(use.elements, row->first), std::ranges::lower_bound(use.elements, row->end)},
            INT64_MAX, latest, vector_limits);
    } else if (look.row_length == 0) {
        const bool is_small = scene.recording.run.threads() <= most_threads_of_small_block;
        grid.columns = make_axis(use.elements, count, followed_element(scene, use).value_or(latest),
                                 is_small ? small_vector_limits : vector_limits);
    } else {
        grid.row_length = look.row_length;
        grid.columns = make_axis(look.columns, grid.row_length, latest % grid.row_length, matrix_limits);
        grid.lines = make_axis(look.lines, count / grid.row_length, latest / grid.row_length, matrix_limits);
    }
    return grid;
}

void add_rows(const StageScene& scene, const steps::RowGroup& group, std::size_t most_shown_rows, StageLayout& layout) {
    const steps::BlockRun& run = scene.recording.run;
    const std::vector<steps::Row>& rows = group.rows;
    const auto begun = static_cast<std::size_t>(
        std::ranges::lower_bound(rows, scene.step.end, {}, [](const steps::Row& row) { return row.step.begin; }) -
        rows.begin());
    const std::size_t end = std::min(std::max(begun, most_shown_rows), rows.size());
    for (std::size_t index = end - std::min(end, most_shown_rows); index < end; ++index) {
        const steps::Row& row = rows[index];
        const bool names_array =
            layout.grids.size() > layout.panels.back().first_grid && layout.grids.back().array != row.array;
        CellGrid& grid = layout.grids.emplace_back(make_grid(scene, *scene.recording.flow.use_of(row.array), &row));
        if (row.step.end == 0) continue;
        const steps::StepLabel& label = row.label;
        grid.label = names_array              ? wording::text(run.arrays[row.array].name)
                     : label.counters.empty() ? wording::step_lines(label)
                                              : wording::step_counters(run, label);
    }
}

}  // namespace

void choose_panels(const StageScene& scene, const QFont& font, double height, StageLayout& layout) {
    const steps::BlockRun& run = scene.recording.run;
    // A row takes at least 1.85 times the font's size, and another array 2.3 times.
    const steps::FlowGraph& flow = scene.recording.flow;
    const auto others =
        static_cast<double>(std::ranges::count_if(flow.uses, [](const steps::ArrayUse& use) { return !use.group; }));
    const double room = (height / em(font) - 2 - 2.3 * others) / 1.85 /
                        static_cast<double>(std::max<std::size_t>(flow.groups.size(), 1));
    const auto most_rows = static_cast<std::size_t>(std::clamp(room, 2.0, 24.0));
    std::set<std::size_t> shown_groups;
    for (const steps::ArrayUse& use : scene.recording.flow.uses) {
        const bool has_rows = scene.shows_rows && use.group;
        if (has_rows && !shown_groups.insert(*use.group).second) continue;
        StagePanel& panel = layout.panels.emplace_back(StagePanel{layout.grids.size(), 1, use.layer});
        if (has_rows)
            add_rows(scene, flow.groups[*use.group], most_rows, layout);
        else
            layout.grids.push_back(make_grid(scene, use, nullptr));
        panel.grid_count = layout.grids.size() - panel.first_grid;

        const CellGrid& first = layout.grids[panel.first_grid];
        const steps::Array& array = run.arrays[first.array];
        const bool is_one_threads = scene.recording.looks[first.array].is_one_threads;
        panel.name =
            QFontMetrics(font).elidedText(wording::as_written(wording::text(array.name)), Qt::ElideMiddle, em(font, 9));
        panel.memory =
            is_one_threads ? wording::short_thread_name(run, scene.thread) : wording::memory_name(array.kind);
        panel.is_partial = !has_rows && !is_one_threads && first.size() < array.shape.count();
        const auto width = [&](const QString& text, double size, bool is_name) {
            return width_of({{}, text, {}, static_cast<double>(em(font, size)), {}, is_name, is_name}, font);
        };
        // The widest thread's name is measured, so that choosing another thread moves nothing.
        panel.heading_width = std::max(
            width(panel.name, 1.1, true),
            width(is_one_threads ? wording::short_thread_name(run, run.threads() - 1) : panel.memory, 0.85, false));
        for (std::size_t index = 1; index < panel.grid_count; ++index)
            panel.heading_width =
                std::max(panel.heading_width, width(layout.grids[panel.first_grid + index].label, 0.92, false));
    }
    std::ranges::stable_sort(layout.panels, {}, &StagePanel::layer);
}

}  // namespace gridlens::ui
