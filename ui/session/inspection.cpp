#include "ui/session/inspection.h"

#include <algorithm>

#include "gpu/run/runner.h"
#include "ui/session/run_model.h"
#include "ui/session/selection_model.h"
#include "ui/session/view_model.h"
#include "ui/session/worker.h"

namespace gridlens::ui {
namespace {

/// Returns an empty result if the kernel uses an instruction that the CPU engine lacks. That is not a failure of the
/// run, because the card's trace is still valid.
template <class Replay>
auto unless_unsupported(Replay replay) -> decltype(replay()) {
    try {
        return replay();
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::UnsupportedInstruction) throw;
        return {};
    }
}

/// Runs the launch again with the focus threads and the watched element that `options` names. The shared arrays are
/// numbered after the buffers but traced by a separate replay, so the watch goes to whichever of the two has its array.
std::optional<Trace> trace_detail(Runner& runner, const Outcome& outcome, RunOptions options,
                                  replay::BarrierPhase phase, const std::stop_token& stop) {
    TraceOptions in_shared = options.trace;
    const std::size_t buffers = outcome.arguments.buffers.size();
    if (in_shared.watch && in_shared.watch->buffer >= buffers) {
        in_shared.watch->buffer -= buffers;
        options.trace.watch.reset();
    } else {
        in_shared.watch.reset();
    }
    std::optional<Trace> detail = runner.run(outcome.scenario, options, stop).trace;
    replay::SharedTrace shared =
        unless_unsupported([&] { return replay::trace_shared(outcome, phase, in_shared, stop); });
    if (shared.arrays.empty()) shared.arrays = replay::shared_arrays(outcome);
    detail->buffers.insert(detail->buffers.end(), shared.arrays.begin(), shared.arrays.end());
    if (in_shared.watch) detail->watched = std::move(shared.watched);
    return detail;
}

}  // namespace

Inspection::Inspection(const Models& models) : models_(models) {
    connect(&models.run, &RunModel::finished, this, [this] {
        requested_phase_.reset();
        requested_variable_.clear();
        variable_map_.reset();
        awaits_shared_ = awaits_variable_ = false;
        update_detail();
        follow_view();
    });
    connect(&models.selection, &SelectionModel::changed, this, &Inspection::update_detail);
    connect(&models.view, &ViewModel::changed, this, &Inspection::follow_view);
}

const replay::VariableMap* Inspection::variable_map() const {
    return variable_map_ && variable_map_->name == models_.view.current().variable ? variable_map_.get() : nullptr;
}

void Inspection::follow_view() {
    const View& view = models_.view.current();
    if (models_.run.trace() == nullptr || models_.run.busy() || models_.run.trace()->stop) return;
    if (view.mode == ViewMode::Data && models_.run.is_shared(view.buffer) && requested_phase_ != view.shared)
        update_shared();
    if (view.mode == ViewMode::Threads && !view.variable.empty() && requested_variable_ != view.variable)
        update_variable();
}

void Inspection::update_shared() {
    requested_phase_ = models_.view.current().shared;
    awaits_shared_ = true;
    models_.worker.submit(
        JobKind::Shared, [this, outcome = models_.run.outcome_ptr(), phase = *requested_phase_,
                          options = models_.worker.options().trace](Runner&, const std::stop_token& stop) {
            const replay::SharedTrace shared =
                unless_unsupported([&] { return replay::trace_shared(*outcome, phase, options, stop); });
            return [this, shared] {
                awaits_shared_ = false;
                barriers_ = shared.all_barriers;
                requested_phase_ = shared.moment;
                models_.run.show_shared_arrays(shared.arrays);
                models_.view.change([&](View& view) { view.shared = shared.moment; });
                update_detail();
                Q_EMIT maps_changed();
                Q_EMIT changed();
            };
        });
}

void Inspection::update_variable() {
    requested_variable_ = models_.view.current().variable;
    awaits_variable_ = true;
    models_.worker.submit(
        JobKind::Variable, [this, outcome = models_.run.outcome_ptr(), name = requested_variable_,
                            options = models_.worker.options().trace](Runner&, const std::stop_token& stop) {
            std::optional<replay::VariableMap> map =
                unless_unsupported([&] { return replay::map_variable(*outcome, name, options, stop); });
            return [this, kept = map ? std::make_shared<replay::VariableMap>(std::move(*map)) : nullptr] {
                awaits_variable_ = false;
                variable_map_ = kept;
                Q_EMIT maps_changed();
                Q_EMIT changed();
            };
        });
}

void Inspection::update_detail() {
    models_.worker.cancel(JobKind::Detail);
    models_.worker.cancel(JobKind::Flow);
    flow_.reset();
    detail_.reset();
    highlighted_threads_.reset();
    history_.reset();
    step_.reset();
    awaits_detail_ = awaits_flow_ = false;
    const Trace* trace = models_.run.trace();
    const Selection& selection = models_.selection.current();
    if (trace == nullptr) return;
    std::vector<ThreadNumber> threads;
    models_.run.read_trace([&] {
        highlighted_threads_ = selection.highlighted_threads(*trace);
        if (const auto thread = selection.thread_in(*trace)) threads = {*thread};
    });
    // A launch that had to be stopped would take as long again, and end somewhere else.
    if (models_.run.busy() || trace->stop || (threads.empty() && !selection.pick.element)) return;
    RunOptions options = models_.worker.options();
    options.trace.focus = highlighted_threads_.value_or(ThreadRange{});
    options.trace.watch = selection.pick.element;
    std::optional<std::pair<std::string, std::int64_t>> wanted;
    if (const auto& element = selection.pick.element)
        wanted = {trace->buffers[element->buffer].buffer.name, element->index};
    awaits_detail_ = true;
    auto job = [=, this, outcome = models_.run.outcome_ptr(), phase = models_.view.current().shared](
                   Runner& runner, const std::stop_token& stop) {
        const std::optional<Trace> detail = trace_detail(runner, *outcome, options, phase, stop);
        const std::vector<replay::ThreadHistory> histories =
            replay::replay_threads(*outcome, threads, wanted, options.trace, stop);
        return [=, this] {
            awaits_detail_ = false;
            detail_ = detail;
            if (!histories.empty()) history_ = histories.front();
            choose_step();
            update_flow();
            Q_EMIT changed();
        };
    };
    models_.worker.submit(JobKind::Detail, std::move(job));
}

void Inspection::update_flow() {
    const std::optional<ElementRef> element = models_.selection.current().pick.element;
    if (!element || models_.run.is_shared(element->buffer)) return;
    const std::uint64_t elements = models_.run.trace()->buffers[element->buffer].buffer.shape.count();
    if (static_cast<std::uint64_t>(element->index) >= elements) return;
    awaits_flow_ = true;
    models_.worker.submit(
        JobKind::Flow, [this, element, accesses = detail_->watched, outcome = models_.run.outcome_ptr(),
                        options = models_.worker.options().trace](Runner&, const std::stop_token& stop) {
            const Flow found{replay::find_inputs(*outcome, *outcome->trace, *element, options, stop),
                             replay::find_uses(*outcome, *outcome->trace, *element, accesses, options, stop)};
            return [this, found] {
                awaits_flow_ = false;
                flow_ = found;
                Q_EMIT changed();
            };
        });
}

void Inspection::choose_step() {
    if (!history_ || history_->steps.empty()) return;
    const std::vector<replay::AccessStep>& steps = history_->steps;
    const Selection& selection = models_.selection.current();
    if (!selection.pick.element) {
        const auto write =
            std::ranges::find_if(steps, [](const replay::AccessStep& step) { return step.access != rules::Load; });
        step_ = write == steps.end() ? 0 : write - steps.begin();
        return;
    }
    const ElementRef element = *selection.pick.element;
    const replay::AccessStep* found =
        history_->find(models_.run.trace()->buffers[element.buffer].buffer.name, element.index,
                       selection.access ? selection.access->direction : selection.pick.direction,
                       selection.access ? selection.access->where.line : 0,
                       models_.run.is_shared(element.buffer) ? models_.view.current().shared.barriers : 0);
    if (found != nullptr) step_ = found - steps.data();
}

void Inspection::go_to_step(std::size_t step) {
    if (!history_ || step >= history_->steps.size() || step_ == step) return;
    step_ = step;
    Q_EMIT changed();
}

void Inspection::reveal(const Finding& finding) {
    const Trace* trace = models_.run.trace();
    if (trace == nullptr) return;
    const FindingExample example = finding.example();
    const auto* fault = std::get_if<Fault>(&finding.detail);
    const Direction direction = finding.direction();
    Pick pick = example.thread ? Pick{.thread = trace->launch.id_of(*example.thread)} : Pick{};
    for (std::size_t index = 0; index < trace->buffers.size() && example.index; ++index) {
        if (trace->buffers[index].buffer.name != finding.buffer()) continue;
        if (models_.run.is_shared(index) && !trace->stop && std::abs(*example.index) < 1 << 16)
            return reveal_shared(finding, index, direction);
        // An out-of-bounds access has a cell only if it is near its buffer. Otherwise the thread is shown.
        const ElementSpan stray = trace->buffers[index].map(direction).stray;
        if (fault == nullptr || (stray.count != 0 && *example.index >= stray.first && *example.index <= stray.last))
            pick = {ElementRef{index, *example.index}, direction};
    }
    models_.view.reveal(pick);
    // The element has a rightful reader too, so choose the access that wraps.
    if (const auto* wrap = std::get_if<replay::RowWrap>(&finding.detail))
        models_.selection.select(
            {pick, models_.selection.current().highlight, ElementAccess{wrap->thread, direction, wrap->where}});
    models_.selection.request_line(finding.where().line);
}

void Inspection::reveal_shared(const Finding& finding, std::size_t array, Direction direction) {
    models_.worker.submit(
        JobKind::Reveal, [=, this, outcome = models_.run.outcome_ptr(), options = models_.worker.options().trace](
                             Runner&, const std::stop_token& stop) {
            const ThreadNumber thread = *finding.example().thread;
            const std::int64_t element = *finding.example().index;
            replay::BarrierPhase phase{static_cast<std::uint32_t>(thread / outcome->scenario.launch.block.count())};
            if (const auto* race = std::get_if<Race>(&finding.detail)) {
                phase.barriers = race->first.barriers;
            } else {
                for (const replay::ThreadHistory& history :
                     replay::replay_threads(*outcome, {thread}, std::pair(finding.buffer(), element), options, stop))
                    if (const replay::AccessStep* step =
                            history.find(finding.buffer(), element, direction, finding.where().line))
                        phase.barriers = step->barriers;
            }
            const replay::SharedTrace shared =
                unless_unsupported([&] { return replay::trace_shared(*outcome, phase, options, stop); });
            return [=, this] {
                barriers_ = shared.all_barriers;
                requested_phase_ = shared.moment;
                models_.run.show_shared_arrays(shared.arrays);
                models_.selection.select({});
                models_.view.change([&](View& view) { view.shared = shared.moment; });
                models_.view.reveal({ElementRef{array, element}, direction});
                models_.selection.request_line(finding.where().line);
            };
        });
}

}  // namespace gridlens::ui
