#include "ui/views/owners/canvas/scene.h"

#include <algorithm>

#include "ui/paint/fonts.h"
#include "ui/session/inspection.h"
#include "ui/session/playback.h"
#include "ui/session/profiling.h"
#include "ui/session/review.h"
#include "ui/session/run_model.h"
#include "ui/session/shape_table.h"
#include "ui/session/view_model.h"

namespace gridlens::ui {
namespace {

decltype(Scene::layout) layout_of(const Trace& trace, const View& view) {
    if (view.mode == ViewMode::Data) return DataLayout(trace, view);
    return ThreadLayout(trace, view);
}

/// The second shape has the same buffers as the open launch, but no shared arrays, variables or highlights, since those
/// would take further runs.
std::optional<Scene> second_shape_scene(const CanvasModels& models) {
    const ShapeTable::SecondShape* second_shape = models.shapes.second_shape();
    if (second_shape == nullptr) return std::nullopt;
    const Trace& trace = *second_shape->outcome.trace;
    View view = models.view.current();
    view.variable.clear();
    if (trace.buffers.empty()) view.mode = ViewMode::Threads;
    if (view.buffer >= trace.buffers.size()) view.buffer = trace.main_buffer();
    const std::uint32_t slices = view.mode == ViewMode::Data ? trace.buffers[view.buffer].buffer.shape.z
                                                             : trace.launch.grid.z * trace.launch.block.z;
    view.slice = std::min(view.slice, slices - 1);
    return Scene{trace, nullptr, nullptr, nullptr, view, {}, layout_of(trace, view), second_shape->traffic.get()};
}

}  // namespace

std::optional<Scene> Scene::of(const CanvasModels& models, CanvasSide side) {
    if (side == CanvasSide::SecondShape) return second_shape_scene(models);
    const Trace* trace = models.run.trace();
    if (trace == nullptr) return std::nullopt;
    View view = models.view.current();
    const Inspection& inspection = models.inspection;
    if (inspection.variable_map() == nullptr) view.variable.clear();
    const OwnerMap* differences = nullptr;
    for (const Difference& difference : models.review.differences())
        if (view.highlights_differences && difference.buffer == view.buffer && difference.differing.touched.count != 0)
            differences = &difference.differing;
    const Playback& playback = models.playback;
    const bool replays = playback.schedule() && playback.schedule()->blocks.size() == trace->launch.grid.count();
    if (replays) view.colour_by(Colouring::Block);
    return Scene{*trace,
                 inspection.detail(),
                 differences,
                 inspection.variable_map(),
                 view,
                 replays ? std::nullopt : inspection.highlighted_threads(),
                 layout_of(*trace, view),
                 models.profiling.traffic(),
                 replays ? &playback : nullptr};
}

const OwnerMap* Scene::lit_map() const {
    if (differences != nullptr && data() != nullptr && !highlight) return differences;
    return highlight && detail != nullptr && data() != nullptr ? &detail->buffers[view.buffer].map(view.direction)
                                                               : nullptr;
}

ViewExtent Scene::extent() const {
    return std::visit([](const auto& shown) { return shown.extent(); }, layout);
}

Pick Scene::pick_at(QPoint cell) const {
    if (const ThreadLayout* grid = threads()) return {.thread = grid->thread_at(cell)};
    if (const auto index = data()->element_at(cell)) {
        const bool inside = *index >= 0 && static_cast<std::uint64_t>(*index) < data()->shape.count();
        if (inside || map().owners(*index)) return {ElementRef{view.buffer, *index}, view.direction};
    }
    const std::optional<ThreadId> spare = data()->spare_thread_at(cell);
    return spare && !trace.is_active(trace.launch.number_of(*spare)) ? Pick{.thread = spare} : Pick{};
}

std::optional<QPoint> Scene::cell_of(const Pick& pick) const {
    if (const ThreadLayout* grid = threads()) {
        const std::optional<ThreadNumber> thread = pick.thread_in(trace);
        return thread ? grid->cell_of(trace.launch.id_of(*thread)) : std::nullopt;
    }
    if (pick.element) return pick.element->buffer == view.buffer ? data()->cell_of(pick.element->index) : std::nullopt;
    return pick.thread ? data()->cell_of_spare(*pick.thread) : std::nullopt;
}

void Scene::zoom_to(const Pick& pick, const QFont& font, Viewport& viewport) const {
    if (const std::optional<QPoint> cell = cell_of(pick))
        viewport.centre_on(QPointF(*cell) + QPointF(0.5, 0.4), em(font, data() != nullptr ? 5 : 2.4));
}

double Scene::owner_colour_share(QSizeF cell_pixels) const {
    constexpr double first_tinted_cell = 2, fully_tinted_cell = 6;
    if (data() == nullptr || !view.shows_picture || view.colouring != Colouring::Block) return 1;
    if (!buffer().buffer.type.is_colour() && buffer().buffer.channels == 0) return 1;
    return std::clamp((cell_pixels.width() - first_tinted_cell) / (fully_tinted_cell - first_tinted_cell), 0.0, 1.0);
}

bool Scene::has_faults() const {
    const bool has_gaps = map().cells && map().touched.count != buffer().buffer.shape.count();
    return map().stray.count != 0 || (view.direction == Direction::Writes && has_gaps) ||
           (marks_contested() && map().shared.count != 0);
}

}  // namespace gridlens::ui
