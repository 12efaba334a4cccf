#include "ui/workspace/workspace.h"

#include <algorithm>
#include <utility>

#include "gpu/run/runner.h"

namespace gridlens::ui {
namespace {

/// Timing waits for a pause in the changes, so that it neither delays the next picture nor times the card drawing one.
constexpr std::chrono::milliseconds timing_delay(80);

std::uint32_t count_slices(const Trace& trace, const View& view) {
    if (view.mode == ViewMode::Threads || trace.buffers.empty()) return trace.launch.grid.z * trace.launch.block.z;
    return trace.buffers[view.buffer].buffer.shape.z;
}

}  // namespace

Workspace::Workspace(std::unique_ptr<Runner> runner, RunOptions options)
    : runner_(std::move(runner)), options_(options) {
    // A second pass over the slow `-G` build would hold up every change of shape.
    if (options_.build == BuildChoice::Both) options_.build = BuildChoice::Optimised;
    timing_delay_.setSingleShot(true);
    timing_delay_.setInterval(timing_delay);
    connect(&timing_delay_, &QTimer::timeout, this, &Workspace::measure);
}

Workspace::~Workspace() = default;

void Workspace::open(Scenario scenario, const QString& title, ViewMode mode, const QString& note) {
    scenario_ = std::move(scenario);
    title_ = title;
    note_ = note;
    outcome_.reset();
    detail_.reset();
    failure_.reset();
    signature_.reset();
    lit_threads_.reset();
    selection_ = {};
    hovered_ = {};
    times_ = {};
    view_ = {mode, view_.colouring};
    needs_first_view_ = true;
    rerun();
    Q_EMIT opened();
    Q_EMIT outcome_changed();
}

void Workspace::set_block(Dim3 block) {
    if (std::exchange(scenario_.launch.block, block) != block) rerun();
}

void Workspace::set_grid(Dim3 grid) {
    scenario_.grid_fits = false;
    scenario_.launch.grid = grid;
    rerun();
}

void Workspace::set_grid_fits(bool fits) {
    if (std::exchange(scenario_.grid_fits, fits) != fits) rerun();
}

void Workspace::use_picture(const std::shared_ptr<const Picture>& picture) {
    Scenario changed = scenario_;
    changed.use_picture(picture);
    open(std::move(changed), title_);
}

void Workspace::set_host_memory(HostMemory memory) {
    if (std::exchange(host_memory_, memory) == memory) return;
    times_.is_current = false;
    Q_EMIT times_changed();
    measure();
}

void Workspace::cancel_work() {
    timing_delay_.stop();
    for (const JobKind kind : {JobKind::Trace, JobKind::Detail, JobKind::Timing}) jobs_.cancel(kind);
}

void Workspace::rerun() {
    scenario_.settle();
    busy_ = true;
    times_.is_current = false;
    cancel_work();
    in_background(JobKind::Trace,
                  [this, scenario = scenario_, options = options_](Runner& runner, const std::stop_token& stop) {
                      const auto outcome = std::make_shared<const Outcome>(runner.run(scenario, options, stop));
                      return [this, outcome] { take_outcome(outcome); };
                  });
    Q_EMIT scenario_changed();
    Q_EMIT times_changed();
}

void Workspace::in_background(JobKind kind, Work work) {
    jobs_.submit(kind, [this, work = std::move(work)](const std::stop_token& stop) {
        Delivery deliver;
        std::optional<EngineStatus> status;
        try {
            status = runner_->status();
            deliver = work(*runner_, stop);
            status = runner_->status();
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception&) {
            deliver = [this, error = current_error()] { fail(error); };
        }
        // Requests come from the UI thread, so by the time this runs there, the token tells whether one has.
        QMetaObject::invokeMethod(
            this,
            [this, stop, status, deliver] {
                if (stop.stop_requested()) return;
                if (status) note_engine(*status);
                deliver();
            },
            Qt::QueuedConnection);
    });
}

void Workspace::note_engine(const EngineStatus& status) {
    if (engine_ && engine_->card == status.card) return;
    engine_ = status;
    Q_EMIT engine_changed();
}

void Workspace::fail(const Error& error) {
    failure_ = error;
    take_outcome(nullptr);
}

void Workspace::take_outcome(std::shared_ptr<const Outcome> outcome) {
    outcome_ = std::move(outcome);
    busy_ = false;
    if (outcome_) {
        failure_.reset();
        signature_ = outcome_->signature;
    }
    if (trace() != nullptr && std::exchange(needs_first_view_, false)) {
        view_.buffer = trace()->main_buffer();
        view_.slice = slices() / 2;
    }
    view_ = valid(view_);
    update_detail();
    timing_delay_.start();
    Q_EMIT outcome_changed();
}

void Workspace::update_detail() {
    jobs_.cancel(JobKind::Detail);
    detail_.reset();
    lit_threads_.reset();
    if (trace() == nullptr) return;
    read_trace([&] { lit_threads_ = selection_.lit_threads(*trace()); });
    // A launch that had to be stopped would take as long again, and end somewhere else.
    if (busy_ || trace()->stop || (!lit_threads_ && !selection_.spot.element)) return;
    RunOptions options = options_;
    options.trace.focus = lit_threads_.value_or(ThreadRange{});
    options.trace.watch = selection_.spot.element;
    in_background(JobKind::Detail, [this, scenario = scenario_, options](Runner& runner, const std::stop_token& stop) {
        const auto detail = std::make_shared<const Outcome>(runner.run(scenario, options, stop));
        return [this, detail] {
            detail_ = detail;
            Q_EMIT detail_changed();
        };
    });
}

void Workspace::measure() {
    if (busy_ || !outcome_ || outcome_->untimed) return;
    in_background(JobKind::Timing,
                  [this, outcome = outcome_, memory = host_memory_](Runner& runner, const std::stop_token& stop) {
                      const std::optional<Timing> timing = runner.time(*outcome, memory, stop);
                      return [this, outcome, timing] {
                          if (timing) times_.record(outcome->scenario.launch, *timing);
                          Q_EMIT times_changed();
                          // The card went while it was being timed, and took the trace with it.
                          if (engine_ && !engine_->card) rerun();
                      };
                  });
}

void Workspace::read_trace(const std::function<void()>& reading) {
    try {
        reading();
    } catch (const Error&) {
        // Not from inside the paint event or signal that was reading.
        if (!std::exchange(busy_, true)) QMetaObject::invokeMethod(this, &Workspace::rerun, Qt::QueuedConnection);
    }
}

std::uint32_t Workspace::slices() const { return trace() != nullptr ? count_slices(*trace(), view_) : 1; }

View Workspace::valid(View view) const {
    if (trace() == nullptr) return view;
    if (trace()->buffers.empty()) view.mode = ViewMode::Threads;
    if (view.buffer >= trace()->buffers.size()) view.buffer = 0;
    view.slice = std::min(view.slice, count_slices(*trace(), view) - 1);
    return view;
}

void Workspace::set_view(View view) {
    view = valid(view);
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
    const BufferTrace& traced = trace()->buffers[buffer];
    view.direction = traced.reads.cells && !traced.writes.cells ? Direction::Reads : Direction::Writes;
    set_view(view);
}

void Workspace::select(const Selection& selection) {
    if (std::exchange(selection_, selection) == selection) return;
    update_detail();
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

void Workspace::set_display_path(DisplayPath path, std::optional<Error> why_no_interop) {
    why_no_interop_ = std::move(why_no_interop);
    if (std::exchange(display_path_, path) != path) Q_EMIT engine_changed();
}

}  // namespace gridlens::ui
