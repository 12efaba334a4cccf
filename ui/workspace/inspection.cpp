#include "ui/workspace/inspection.h"

#include <algorithm>

#include "gpu/run/runner.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

/// A replay that the CPU engine cannot make takes nothing from the trace that the card made.
template <class Replay>
auto unless_unsupported(Replay replay) -> decltype(replay()) {
    try {
        return replay();
    } catch (const Error& error) {
        if (error.problem() != Problem::UnsupportedInstruction) throw;
        return {};
    }
}

/// `options` says who is lit and what is watched. The shared arrays count on from the buffers.
std::optional<Trace> trace_detail(Runner& runner, const Outcome& outcome, RunOptions options,
                                  replay::SharedMoment moment, const std::stop_token& stop) {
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
        unless_unsupported([&] { return replay::trace_shared(outcome, moment, in_shared, stop); });
    if (shared.arrays.empty()) shared.arrays = replay::shared_arrays(outcome);
    detail->buffers.insert(detail->buffers.end(), shared.arrays.begin(), shared.arrays.end());
    if (in_shared.watch) detail->watched = std::move(shared.watched);
    return detail;
}

}  // namespace

Inspection::Inspection(Workspace& workspace) : workspace_(workspace) {
    QObject::connect(&workspace, &Workspace::ran, [this] {
        asked_moment_.reset();
        asked_variable_.clear();
        variable_map_.reset();
        wants_shared_ = wants_variable_ = false;
        update_detail();
        follow_view();
    });
    QObject::connect(&workspace, &Workspace::selection_changed, [this] { update_detail(); });
    QObject::connect(&workspace, &Workspace::view_changed, [this] { follow_view(); });
}

std::vector<std::string> Inspection::variables() const {
    const Trace* trace = workspace_.trace();
    if (trace == nullptr || trace->stop || trace->launch.threads() > replay::most_mapped_threads) return {};
    return replay::integer_variables(*workspace_.outcome());
}

const replay::VariableMap* Inspection::variable_map() const {
    return variable_map_ && variable_map_->name == workspace_.view().variable ? variable_map_.get() : nullptr;
}

void Inspection::follow_view() {
    const View& view = workspace_.view();
    if (workspace_.trace() == nullptr || workspace_.busy() || workspace_.trace()->stop) return;
    if (view.mode == ViewMode::Data && workspace_.is_shared(view.buffer) && asked_moment_ != view.shared)
        update_shared();
    if (view.mode == ViewMode::Threads && !view.variable.empty() && asked_variable_ != view.variable) update_variable();
}

void Inspection::update_shared() {
    asked_moment_ = workspace_.view().shared;
    wants_shared_ = true;
    workspace_.in_background(
        JobKind::Shared, [this, outcome = workspace_.shared_outcome(), moment = *asked_moment_,
                          options = workspace_.options().trace](Runner&, const std::stop_token& stop) {
            const replay::SharedTrace shared =
                unless_unsupported([&] { return replay::trace_shared(*outcome, moment, options, stop); });
            return [this, shared] {
                wants_shared_ = false;
                barriers_ = shared.all_barriers;
                asked_moment_ = shared.moment;
                workspace_.show_shared_arrays(shared.arrays);
                workspace_.change_view([&](View& view) { view.shared = shared.moment; });
                update_detail();
                Q_EMIT workspace_.view_changed();
                Q_EMIT workspace_.detail_changed();
            };
        });
}

void Inspection::update_variable() {
    asked_variable_ = workspace_.view().variable;
    wants_variable_ = true;
    workspace_.in_background(
        JobKind::Variable, [this, outcome = workspace_.shared_outcome(), name = asked_variable_,
                            options = workspace_.options().trace](Runner&, const std::stop_token& stop) {
            std::optional<replay::VariableMap> map =
                unless_unsupported([&] { return replay::map_variable(*outcome, name, options, stop); });
            return [this, kept = map ? std::make_shared<replay::VariableMap>(std::move(*map)) : nullptr] {
                wants_variable_ = false;
                variable_map_ = kept;
                Q_EMIT workspace_.view_changed();
                Q_EMIT workspace_.detail_changed();
            };
        });
}

void Inspection::update_detail() {
    workspace_.cancel(JobKind::Detail);
    detail_.reset();
    lit_threads_.reset();
    story_.reset();
    step_.reset();
    wants_detail_ = false;
    const Trace* trace = workspace_.trace();
    const Selection& selection = workspace_.selection();
    if (trace == nullptr) return;
    std::vector<ThreadNumber> threads;
    workspace_.read_trace([&] {
        lit_threads_ = selection.lit_threads(*trace);
        if (const auto thread = selection.thread_in(*trace)) threads = {*thread};
    });
    // A launch that had to be stopped would take as long again, and end somewhere else.
    if (workspace_.busy() || trace->stop || (threads.empty() && !selection.spot.element)) return;
    RunOptions options = workspace_.options();
    options.trace.focus = lit_threads_.value_or(ThreadRange{});
    options.trace.watch = selection.spot.element;
    std::optional<std::pair<std::string, std::int64_t>> wanted;
    if (const auto& element = selection.spot.element)
        wanted = {trace->buffers[element->buffer].buffer.name, element->index};
    wants_detail_ = true;
    workspace_.in_background(JobKind::Detail, [=, this, outcome = workspace_.shared_outcome(),
                                               moment = workspace_.view().shared](Runner& runner,
                                                                                  const std::stop_token& stop) {
        const std::optional<Trace> detail = trace_detail(runner, *outcome, options, moment, stop);
        const std::vector<replay::Story> stories = replay::tell_stories(*outcome, threads, wanted, options.trace, stop);
        return [=, this] {
            wants_detail_ = false;
            detail_ = detail;
            if (!stories.empty()) story_ = stories.front();
            choose_step();
            Q_EMIT workspace_.detail_changed();
        };
    });
}

void Inspection::choose_step() {
    if (!story_ || story_->steps.empty()) return;
    const std::vector<replay::Step>& steps = story_->steps;
    const Selection& selection = workspace_.selection();
    if (!selection.spot.element) {
        const auto write =
            std::ranges::find_if(steps, [](const replay::Step& step) { return step.access != rules::Load; });
        step_ = write == steps.end() ? 0 : write - steps.begin();
        return;
    }
    const ElementRef element = *selection.spot.element;
    const replay::Step* found =
        story_->find(workspace_.trace()->buffers[element.buffer].buffer.name, element.index,
                     selection.access ? selection.access->direction : selection.spot.direction,
                     selection.access ? selection.access->where.line : 0,
                     workspace_.is_shared(element.buffer) ? workspace_.view().shared.barriers : 0);
    if (found != nullptr) step_ = found - steps.data();
}

void Inspection::go_to_step(std::size_t step) {
    if (!story_ || step >= story_->steps.size() || step_ == step) return;
    step_ = step;
    Q_EMIT workspace_.detail_changed();
}

void Inspection::reveal(const Finding& finding) {
    const Trace* trace = workspace_.trace();
    if (trace == nullptr) return;
    const Instance example = finding.example();
    const auto* fault = std::get_if<Fault>(&finding.detail);
    const bool reads = fault != nullptr && (fault->kind == rules::BadRead || fault->kind == rules::UnsetRead);
    const Direction direction = reads ? Direction::Reads : Direction::Writes;
    Spot spot = example.thread ? Spot{.thread = trace->launch.id_of(*example.thread)} : Spot{};
    for (std::size_t index = 0; index < trace->buffers.size() && example.index; ++index) {
        if (trace->buffers[index].buffer.name != finding.buffer()) continue;
        if (workspace_.is_shared(index) && !trace->stop && std::abs(*example.index) < 1 << 16)
            return reveal_shared(finding, index, direction);
        // A stray access has a cell only near its buffer.
        const ElementSpan stray = trace->buffers[index].map(direction).stray;
        if (fault == nullptr || (stray.count != 0 && *example.index >= stray.first && *example.index <= stray.last))
            spot = {ElementRef{index, *example.index}, direction};
    }
    workspace_.reveal(spot);
    Q_EMIT workspace_.line_requested(finding.where().line);
}

void Inspection::reveal_shared(const Finding& finding, std::size_t array, Direction direction) {
    workspace_.in_background(JobKind::Reveal, [=, this, outcome = workspace_.shared_outcome(),
                                               options = workspace_.options().trace](Runner&,
                                                                                     const std::stop_token& stop) {
        const ThreadNumber thread = *finding.example().thread;
        const std::int64_t element = *finding.example().index;
        replay::SharedMoment moment{static_cast<std::uint32_t>(thread / outcome->scenario.launch.block.count())};
        if (const auto* race = std::get_if<Race>(&finding.detail)) {
            moment.barriers = race->first.barriers;
        } else {
            for (const replay::Story& story :
                 replay::tell_stories(*outcome, {thread}, std::pair(finding.buffer(), element), options, stop))
                if (const replay::Step* step = story.find(finding.buffer(), element, direction, finding.where().line))
                    moment.barriers = step->barriers;
        }
        const replay::SharedTrace shared =
            unless_unsupported([&] { return replay::trace_shared(*outcome, moment, options, stop); });
        return [=, this] {
            barriers_ = shared.all_barriers;
            asked_moment_ = shared.moment;
            workspace_.show_shared_arrays(shared.arrays);
            workspace_.select({});
            workspace_.change_view([&](View& view) { view.shared = shared.moment; });
            workspace_.reveal({ElementRef{array, element}, direction});
            Q_EMIT workspace_.line_requested(finding.where().line);
        };
    });
}

}  // namespace gridlens::ui
