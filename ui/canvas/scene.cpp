#include "ui/canvas/scene.h"

#include "ui/workspace/inspection.h"
#include "ui/workspace/playback.h"
#include "ui/workspace/profiling.h"
#include "ui/workspace/review.h"
#include "ui/workspace/shape_table.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

decltype(Scene::layout) layout_of(const Trace& trace, const View& view) {
    if (view.mode == ViewMode::Data) return DataLayout(trace, view);
    return ThreadLayout(trace, view);
}

/// It has the same buffers, but none of what takes further runs.
std::optional<Scene> rival_scene(const Workspace& workspace) {
    const ShapeTable::Rival* rival = workspace.shapes().rival();
    if (rival == nullptr) return std::nullopt;
    const Trace& trace = *rival->outcome.trace;
    View view = workspace.view();
    view.variable.clear();
    if (trace.buffers.empty()) view.mode = ViewMode::Threads;
    if (view.buffer >= trace.buffers.size()) view.buffer = trace.main_buffer();
    const std::uint32_t slices = view.mode == ViewMode::Data ? trace.buffers[view.buffer].buffer.shape.z
                                                             : trace.launch.grid.z * trace.launch.block.z;
    view.slice = std::min(view.slice, slices - 1);
    return Scene{trace, nullptr, nullptr, nullptr, view, {}, layout_of(trace, view), rival->traffic.get()};
}

}  // namespace

std::optional<Scene> Scene::of(const Workspace& workspace, Side side) {
    if (side == Side::Rival) return rival_scene(workspace);
    const Trace* trace = workspace.trace();
    if (trace == nullptr) return std::nullopt;
    View view = workspace.view();
    const Inspection& inspection = workspace.inspection();
    if (inspection.variable_map() == nullptr) view.variable.clear();
    const OwnerMap* differences = nullptr;
    for (const Difference& difference : workspace.review().differences())
        if (view.lights_differences && difference.buffer == view.buffer && difference.differing.touched.count != 0)
            differences = &difference.differing;
    const Playback& playback = workspace.playback();
    const bool replays = playback.schedule() && playback.schedule()->blocks.size() == trace->launch.grid.count();
    if (replays) view.colour_by(Colouring::Block);
    return Scene{*trace,
                 inspection.detail(),
                 differences,
                 inspection.variable_map(),
                 view,
                 replays ? std::nullopt : inspection.lit_threads(),
                 layout_of(*trace, view),
                 workspace.profiling().traffic(),
                 replays ? &playback : nullptr};
}

const OwnerMap* Scene::lit_map() const {
    if (differences != nullptr && data() != nullptr && !lit) return differences;
    return lit && detail != nullptr && data() != nullptr ? &detail->buffers[view.buffer].map(view.direction) : nullptr;
}

Extent Scene::extent() const {
    return std::visit([](const auto& shown) { return shown.extent(); }, layout);
}

Spot Scene::spot_at(QPoint cell) const {
    if (const ThreadLayout* grid = threads()) return {.thread = grid->thread_at(cell)};
    if (const auto index = data()->element_at(cell)) {
        const bool inside = *index >= 0 && static_cast<std::uint64_t>(*index) < data()->shape.count();
        if (inside || map().owners(*index)) return {ElementRef{view.buffer, *index}, view.direction};
    }
    const std::optional<ThreadId> spare = data()->spare_thread_at(cell);
    return spare && !trace.is_active(trace.launch.number_of(*spare)) ? Spot{.thread = spare} : Spot{};
}

std::optional<QPoint> Scene::cell_of(const Spot& spot) const {
    if (const ThreadLayout* grid = threads()) {
        const std::optional<ThreadNumber> thread = spot.thread_in(trace);
        return thread ? grid->cell_of(trace.launch.id_of(*thread)) : std::nullopt;
    }
    if (spot.element) return spot.element->buffer == view.buffer ? data()->cell_of(spot.element->index) : std::nullopt;
    return spot.thread ? data()->cell_of_spare(*spot.thread) : std::nullopt;
}

}  // namespace gridlens::ui
