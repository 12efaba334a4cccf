#include "ui/session/view_model.h"

#include <algorithm>
#include <utility>

#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/selection_model.h"

namespace gridlens::ui {
namespace {

std::uint32_t count_slices(const Trace& trace, const View& view) {
    if (view.mode == ViewMode::Threads || trace.buffers.empty()) return trace.launch.grid.z * trace.launch.block.z;
    return trace.buffers[view.buffer].buffer.shape.z;
}

}  // namespace

ViewModel::ViewModel(const ScenarioModel& scenario, RunModel& run, SelectionModel& selection)
    : run_(run), selection_(selection) {
    connect(&scenario, &ScenarioModel::kernel_about_to_change, this, [this](KernelChange change) {
        if (change < KernelChange::Parameters) return;
        view_ = {.mode = change == KernelChange::Kernel ? ViewMode::Data : view_.mode,
                 .colouring = view_.colouring,
                 .shows_picture = view_.shows_picture};
        needs_first_view_ = true;
    });
    connect(&run, &RunModel::finished, this, &ViewModel::follow_run);
}

void ViewModel::follow_run() {
    if (trace() != nullptr && std::exchange(needs_first_view_, false)) {
        view_.buffer = run_.outcome()->trace->main_buffer();
        view_.slice = slices() / 2;
    }
    view_ = valid(view_);
}

const Trace* ViewModel::trace() const { return run_.trace(); }

std::uint32_t ViewModel::slices() const { return trace() != nullptr ? count_slices(*trace(), view_) : 1; }

View ViewModel::valid(View view) const {
    if (trace() == nullptr) return view;
    if (trace()->buffers.empty()) view.mode = ViewMode::Threads;
    if (view.buffer >= trace()->buffers.size()) view.buffer = 0;
    if (std::ranges::count(run_.variables(), view.variable) == 0) view.variable.clear();
    view.shared.block =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(view.shared.block, trace()->launch.grid.count() - 1));
    view.slice = std::min(view.slice, count_slices(*trace(), view) - 1);
    return view;
}

void ViewModel::set(View view) {
    view = valid(std::move(view));
    if (std::exchange(view_, view) != view) Q_EMIT changed();
}

void ViewModel::change(const std::function<void(View&)>& edit) {
    View view = view_;
    edit(view);
    set(view);
}

void ViewModel::show_buffer(std::size_t buffer) {
    if (trace() == nullptr || buffer >= trace()->buffers.size()) return;
    View view = view_;
    view.mode = ViewMode::Data;
    view.buffer = buffer;
    // The selected thread's own block is the one most likely wanted.
    if (run_.is_shared(buffer) && !run_.is_shared(view_.buffer))
        run_.read_trace([&] {
            view.shared.block = selection_.current().thread_in(*trace()).value_or(0) / trace()->launch.block.count();
        });
    const BufferTrace& traced = trace()->buffers[buffer];
    view.direction = traced.reads.cells && !traced.writes.cells ? Direction::Reads : Direction::Writes;
    set(view);
}

void ViewModel::reveal(const Pick& pick) {
    if (trace() == nullptr || pick.empty()) return;
    View view = view_;
    view.mode = pick.element ? ViewMode::Data : ViewMode::Threads;
    if (pick.element) {
        const Dim3 shape = trace()->buffers[pick.element->buffer].buffer.shape;
        view.buffer = pick.element->buffer;
        view.direction = pick.direction;
        view.slice = shape
                         .unflatten(std::clamp<std::int64_t>(pick.element->index, 0,
                                                             static_cast<std::int64_t>(shape.count()) - 1))
                         .z;
    } else if (pick.thread) {
        view.slice = pick.thread->block.z * trace()->launch.block.z + pick.thread->thread.z;
    }
    set(view);
    selection_.select({pick, selection_.current().highlight});
    camera_ = {{}, true};
    Q_EMIT camera_requested();
}

void ViewModel::point_camera(std::optional<QRectF> cells) {
    camera_ = {cells};
    Q_EMIT camera_requested();
}

}  // namespace gridlens::ui
