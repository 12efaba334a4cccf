#include <algorithm>
#include <utility>

#include "ui/workspace/inspection.h"
#include "ui/workspace/workspace.h"

// The part of `Workspace` that says what the user is looking at. None of it starts a run.
namespace gridlens::ui {
namespace {

std::uint32_t count_slices(const Trace& trace, const View& view) {
    if (view.mode == ViewMode::Threads || trace.buffers.empty()) return trace.launch.grid.z * trace.launch.block.z;
    return trace.buffers[view.buffer].buffer.shape.z;
}

}  // namespace

std::uint32_t Workspace::slices() const { return trace() != nullptr ? count_slices(*trace(), view_) : 1; }

View Workspace::valid(View view) const {
    if (trace() == nullptr) return view;
    if (trace()->buffers.empty()) view.mode = ViewMode::Threads;
    if (view.buffer >= trace()->buffers.size()) view.buffer = 0;
    if (std::ranges::count(inspection_->variables(), view.variable) == 0) view.variable.clear();
    view.shared.block =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(view.shared.block, trace()->launch.grid.count() - 1));
    view.slice = std::min(view.slice, count_slices(*trace(), view) - 1);
    return view;
}

void Workspace::show_page(Page page) {
    if (std::exchange(page_, page) != page) Q_EMIT page_changed();
}

void Workspace::set_presenting(bool presents) {
    if (std::exchange(is_presenting_, presents) != presents) Q_EMIT presenting_changed();
}

void Workspace::show_panel(Panel panel) {
    if (std::exchange(panel_, panel) != panel) Q_EMIT presenting_changed();
}

void Workspace::set_spotlight(bool is_on) {
    if (std::exchange(has_spotlight_, is_on) != is_on) Q_EMIT hover_changed();
}

void Workspace::set_view(View view) {
    view = valid(std::move(view));
    if (std::exchange(view_, view) != view) Q_EMIT view_changed();
}

void Workspace::change_view(const std::function<void(View&)>& edit) {
    View view = view_;
    edit(view);
    set_view(view);
}

void Workspace::show_buffer(std::size_t buffer) {
    if (trace() == nullptr || buffer >= trace()->buffers.size()) return;
    View view = view_;
    view.mode = ViewMode::Data;
    view.buffer = buffer;
    // The selected thread's own block is the one most likely wanted.
    if (is_shared(buffer) && !is_shared(view_.buffer))
        read_trace(
            [&] { view.shared.block = selection_.thread_in(*trace()).value_or(0) / trace()->launch.block.count(); });
    const BufferTrace& traced = trace()->buffers[buffer];
    view.direction = traced.reads.cells && !traced.writes.cells ? Direction::Reads : Direction::Writes;
    set_view(view);
}

void Workspace::select(const Selection& selection) {
    if (std::exchange(selection_, selection) == selection) return;
    Q_EMIT selection_changed();
}

void Workspace::hover(const Spot& spot) {
    if (std::exchange(hovered_, spot) != spot) Q_EMIT hover_changed();
}

void Workspace::reveal(const Spot& spot) {
    if (trace() == nullptr || spot.empty()) return;
    View view = view_;
    view.mode = spot.element ? ViewMode::Data : ViewMode::Threads;
    if (spot.element) {
        const Dim3 shape = trace()->buffers[spot.element->buffer].buffer.shape;
        view.buffer = spot.element->buffer;
        view.direction = spot.direction;
        view.slice = shape
                         .unflatten(std::clamp<std::int64_t>(spot.element->index, 0,
                                                             static_cast<std::int64_t>(shape.count()) - 1))
                         .z;
    } else if (spot.thread) {
        view.slice = spot.thread->block.z * trace()->launch.block.z + spot.thread->thread.z;
    }
    set_view(view);
    select({spot, selection_.lit});
    Q_EMIT reveal_requested();
}

}  // namespace gridlens::ui
