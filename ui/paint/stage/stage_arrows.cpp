#include "ui/paint/stage/stage_arrows.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace gridlens::ui {
namespace {

using steps::AccessIndex;

/// With more, a step's own arrows would only be a tangle.
constexpr std::size_t most_step_accesses = 4096, most_other_arrows = 64;

struct CellLink {
    bool is_address = false;
    StagePlace from, to;

    auto operator<=>(const CellLink&) const = default;
};

/// With `within`, only arrows that start in that focus count. The sum of another thread than the chosen one has no
/// cell, so its arrows go straight through.
std::vector<CellLink> links_of(const steps::BlockRun& run, const Recording& recording, const PlaceFinder& places,
                               const std::vector<AccessIndex>& accesses, const steps::Focus* within) {
    std::vector<CellLink> links;
    std::map<steps::Cell, std::set<StagePlace>> hidden_sources;
    for (const AccessIndex access : accesses) {
        const steps::Cell cell = run.accesses[access].cell;
        const std::optional<StagePlace> to = places.place_of(access);
        if (!to && !recording.looks[cell.array].is_one_threads) continue;
        steps::for_each_arrow(run, access, [&](steps::Input input) {
            if (within != nullptr && !within->has(input.access)) return;
            const auto add = [&](StagePlace from) {
                if (!to)
                    hidden_sources[cell].insert(from);
                else if (from != *to)
                    links.push_back({input.is_address, from, *to});
            };
            const steps::Cell source = run.accesses[input.access].cell;
            if (const std::optional<StagePlace> from = places.start_of(input.access, access))
                add(*from);
            else if (source != cell && hidden_sources.contains(source))
                std::ranges::for_each(hidden_sources[source], add);
        });
    }
    std::ranges::sort(links);
    links.erase(std::unique(links.begin(), links.end()), links.end());
    return links;
}

/// The cell itself, and those beside, above and below it with no gap between.
std::vector<StagePlace> with_neighbours(const StageLayout& layout, StagePlace place) {
    const CellGrid& grid = layout.grids[place.grid];
    const std::int64_t element = grid.cell_in(place.slot).element;
    const std::size_t width = grid.columns.indices.size();
    std::vector<StagePlace> places{place};
    for (const std::int64_t step : {std::int64_t{1}, std::int64_t{-1}, grid.row_length, -grid.row_length}) {
        const std::optional<std::size_t> slot = step != 0 ? grid.slot_of(element + step) : std::nullopt;
        if (slot && (*slot / width == place.slot / width || *slot % width == place.slot % width))
            places.push_back({place.grid, *slot});
    }
    return places;
}

/// Two links share an arrow if their starts are neighbours or the same, and so are their ends. Links between the rows
/// of one array stay apart, because they are the branches of a tree. So do those within one array. But where cells are
/// too narrow to tell branches apart, parallel ones share an arrow.
void bundle(const StageLayout& layout, const std::vector<CellLink>& links, StageArrow::Kind kind,
            std::vector<StageArrow>& arrows) {
    std::vector<std::size_t> leaders(links.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&](std::size_t index) {
        while (leaders[index] != index) index = leaders[index] = leaders[leaders[index]];
        return index;
    };
    for (std::size_t index = 0; index < links.size(); ++index) {
        const CellLink& link = links[index];
        constexpr double narrowest_branching_cell = 8;
        const CellGrid& target = layout.grids[link.to.grid];
        const auto join = [&](const CellLink& wanted) {
            const auto other = std::ranges::lower_bound(links, wanted);
            if (other != links.end() && *other == wanted) leaders[leader_of(other - links.begin())] = leader_of(index);
        };
        if (link.from.grid == link.to.grid || (layout.grids[link.from.grid].row != nullptr && target.row != nullptr)) {
            if (target.cell.width() < narrowest_branching_cell)
                join({link.is_address, {link.from.grid, link.from.slot + 1}, {link.to.grid, link.to.slot + 1}});
            continue;
        }
        const std::vector<StagePlace> ends = with_neighbours(layout, link.to);
        for (const StagePlace from : with_neighbours(layout, link.from)) {
            for (const StagePlace to : ends) {
                // Indices that happen to be neighbours form no pattern.
                if (!link.is_address || from == link.from || to == link.to) join({link.is_address, from, to});
            }
        }
    }
    std::map<std::size_t, StageArrow> bundles;
    for (std::size_t index = 0; index < links.size(); ++index) {
        const CellLink& link = links[index];
        StageArrow& arrow =
            bundles.try_emplace(leader_of(index), StageArrow{kind, link.is_address, link.from.grid, link.to.grid})
                .first->second;
        arrow.from_slots.push_back(link.from.slot);
        arrow.to_slots.push_back(link.to.slot);
    }
    for (auto& [leader, arrow] : bundles) {
        for (std::vector<std::size_t>* cells : {&arrow.from_slots, &arrow.to_slots}) {
            std::ranges::sort(*cells);
            cells->erase(std::unique(cells->begin(), cells->end()), cells->end());
        }
        arrows.push_back(std::move(arrow));
    }
}

/// The focus's accesses whose arrows are drawn now.
std::vector<AccessIndex> followed_now(const StageScene& scene) {
    const steps::BlockRun& run = scene.recording.run;
    const AccessIndex first = run.accesses_before(scene.step.begin);
    const AccessIndex end = run.accesses_before(scene.step.end);
    const std::vector<AccessIndex>& all = scene.focus->accesses;
    std::vector<AccessIndex> so_far(all.begin(), std::ranges::lower_bound(all, end));
    if (scene.shows_rows || scene.focus->write.value_or(0) < end) return so_far;
    std::set<AccessIndex> wanted(std::ranges::lower_bound(so_far, first), so_far.end());
    for (auto access = wanted.rbegin(); access != wanted.rend(); ++access)
        for (const steps::Input input : run.inputs_of(*access))
            if (run.array_of(input.access).role != steps::Array::Accumulator ||
                run.accesses[input.access].cell != run.accesses[*access].cell)
                wanted.insert(input.access);
    return {wanted.begin(), wanted.end()};
}

std::vector<AccessIndex> accesses_between(AccessIndex first, AccessIndex end) {
    std::vector<AccessIndex> accesses(end - first);
    std::iota(accesses.begin(), accesses.end(), first);
    return accesses;
}

/// The writes of the rows that are shown, and those that take a value from a row.
std::vector<AccessIndex> row_accesses(const StageScene& scene, const StageLayout& layout) {
    const steps::BlockRun& run = scene.recording.run;
    steps::Time first = scene.step.end;
    for (const CellGrid& grid : layout.grids)
        if (grid.row != nullptr) first = std::min(first, grid.row->step.begin);
    const auto has_rows = [&](AccessIndex access) {
        const steps::ArrayUse* use = scene.recording.flow.use_of(run.accesses[access].cell.array);
        return use != nullptr && use->group;
    };
    std::vector<AccessIndex> accesses;
    for (AccessIndex access = run.accesses_before(first); access < run.accesses_before(scene.step.end); ++access)
        if (run.accesses[access].writes && !run.inputs_of(access).empty() &&
            (has_rows(access) || has_rows(run.inputs_of(access).front().access)))
            accesses.push_back(access);
    return accesses;
}

}  // namespace

PlaceFinder::PlaceFinder(const StageScene& scene, const StageLayout& layout)
    : run_(scene.recording.run), layout_(layout), grids_by_array_(run_.arrays.size()) {
    for (std::size_t index = 0; index < layout.grids.size(); ++index)
        grids_by_array_[layout.grids[index].array].push_back(index);
}

std::optional<StagePlace> PlaceFinder::find(steps::Cell cell, steps::Time time, bool is_being_written) const {
    for (const std::size_t index : grids_by_array_[cell.array] | std::views::reverse) {
        const CellGrid& grid = layout_.grids[index];
        if (grid.row != nullptr &&
            (!grid.row->holds(cell) || (is_being_written ? grid.row->step.begin : grid.row->step.end) > time))
            continue;
        const std::optional<std::size_t> slot = grid.slot_of(cell.element);
        return slot ? std::optional(StagePlace{index, *slot}) : std::nullopt;
    }
    return std::nullopt;
}

std::optional<StagePlace> PlaceFinder::place_of(AccessIndex access) const {
    const steps::Access& made = run_.accesses[access];
    return find(made.cell, made.line, made.writes);
}

std::optional<StagePlace> PlaceFinder::start_of(AccessIndex input, AccessIndex access) const {
    // A variable has no reads of its own, so its value is taken from the row above the access that uses it.
    if (!run_.accesses[input].writes) return place_of(input);
    const steps::Cell cell = run_.accesses[input].cell;
    const bool is_replaced = run_.writes_to(cell, run_.accesses_before(run_.accesses[access].line)).size() >
                             run_.writes_to(cell, input + 1).size();
    return is_replaced ? place_of(input) : find(cell, run_.accesses[access].line, false);
}

std::vector<StageArrow> find_arrows(const StageScene& scene, const StageLayout& layout, const PlaceFinder& places) {
    const steps::BlockRun& run = scene.recording.run;
    const auto links = [&](const std::vector<AccessIndex>& accesses, const steps::Focus* within = nullptr) {
        return links_of(run, scene.recording, places, accesses, within);
    };
    const std::vector<CellLink> followed =
        scene.focus != nullptr ? links(followed_now(scene), scene.focus) : std::vector<CellLink>();
    const AccessIndex first = run.accesses_before(scene.step.begin);
    const AccessIndex end = run.accesses_before(scene.step.end);

    std::vector<StageArrow> arrows;
    if (scene.shows_rows) {
        std::vector<CellLink> others = links(row_accesses(scene, layout));
        // A bundle into the rows or out of them keeps all its links, so that its arrow is in the middle.
        std::erase_if(others, [&](const CellLink& link) {
            const bool is_branch =
                layout.grids[link.from.grid].row != nullptr && layout.grids[link.to.grid].row != nullptr;
            return is_branch ? std::ranges::binary_search(followed, link)
                             : std::ranges::any_of(followed, [&](const CellLink& own) {
                                   return own.from.grid == link.from.grid && own.to.grid == link.to.grid;
                               });
        });
        bundle(layout, others, StageArrow::Other, arrows);
    } else if (followed.empty() && !scene.is_focus_chosen && end - first <= most_step_accesses) {
        bundle(layout, links(accesses_between(first, end)), StageArrow::Other, arrows);
        if (arrows.size() > most_other_arrows) arrows.clear();
    }
    if (followed.empty() && scene.is_focus_chosen && !scene.shows_rows) {
        bundle(layout, links(scene.focus->accesses, scene.focus), StageArrow::Coming, arrows);
    } else if (scene.focus != nullptr && scene.focus->write.value_or(0) >= end && !followed.empty()) {
        // A sum that is being built points to where it will go.
        const std::span<const steps::Input> inputs = run.inputs_of(*scene.focus->write);
        if (inputs.size() == 1 && run.array_of(inputs[0].access).role == steps::Array::Accumulator &&
            std::ranges::count(followed, places.place_of(inputs[0].access), &CellLink::to) != 0)
            bundle(layout, links({*scene.focus->write}), StageArrow::Coming, arrows);
    }
    bundle(layout, followed, StageArrow::Followed, arrows);
    return arrows;
}

}  // namespace gridlens::ui
