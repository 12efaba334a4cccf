#include "ui/session/run_model.h"

#include <algorithm>
#include <utility>

#include "gpu/examine/examine.h"
#include "gpu/replay/shared_memory.h"
#include "gpu/replay/variable_map.h"
#include "ui/session/scenario_model.h"
#include "ui/session/worker.h"

namespace gridlens::ui {

struct RunModel::Result {
    ScenarioModel::Completed completed;
    std::optional<Error> failure{};
    std::shared_ptr<const Outcome> outcome{};
};

RunModel::RunModel(Worker& worker, ScenarioModel& scenario) : worker_(worker), scenario_(scenario) {
    typing_delay_.setSingleShot(true);
    typing_delay_.setInterval(std::chrono::milliseconds(40));
    connect(&typing_delay_, &QTimer::timeout, this, &RunModel::rerun);
    connect(&scenario, &ScenarioModel::replaced, this, [this] {
        outcome_.reset();
        trace_.reset();
        failure_.reset();
        is_outcome_dropped_ = true;
    });
    connect(&scenario, &ScenarioModel::run_needed, this, &RunModel::follow_scenario);
    connect(&worker, &Worker::failed, this, &RunModel::fail);
    connect(&worker, &Worker::card_lost, this, [this] {
        if (!busy_ && outcome_ && outcome_->engine == EngineKind::Gpu) rerun();
    });
}

void RunModel::follow_scenario(bool is_typing) {
    if (is_typing) {
        cancel_work();
        mark_busy();
        return typing_delay_.start();
    }
    rerun();
    if (!std::exchange(is_outcome_dropped_, false)) return;
    Q_EMIT finished();
    Q_EMIT outcome_changed();
}

void RunModel::cancel_work() {
    typing_delay_.stop();
    worker_.cancel_all();
}

void RunModel::stop() {
    if (busy_) fail(Error(ErrorKind::StoppedByUser));
}

void RunModel::mark_busy() {
    busy_ = true;
    Q_EMIT started();
}

void RunModel::rerun() {
    cancel_work();
    if (scenario_.waits_for_launch()) {
        mark_busy();
        return take_outcome(nullptr);
    }
    const Scenario& before = scenario_.current();
    std::optional<Draft> draft;
    if (scenario_.is_draft_new()) draft = Draft{scenario_.draft(), scenario_.wanted_kernel(), {}, before};
    auto job = [this, before, draft, has_compiled = scenario_.signature() != nullptr, options = worker_.options(),
                last = outcome_](Runner& runner, const std::stop_token& stop) {
        Result result{{before}};
        auto& [scenario, signature, draft_error] = result.completed;
        std::optional<Examination> found;
        try {
            if (draft) found = examine(runner, *draft, {options, Stage::Guess}, stop);
        } catch (const Error& error) {
            draft_error = error;
        }
        try {
            // While the draft is broken, the last kernel that compiled goes on running.
            if (draft_error && !has_compiled) throw Error(*draft_error);
            if (!found) found = examine(runner, before, {options, Stage::Guess}, stop);
            scenario = found->outcome.scenario;
            signature = found->outcome.signature;
            if (draft_error && last && last->scenario == before)
                result.outcome = last;
            else
                result.outcome = std::make_shared<const Outcome>(
                    examine(runner, std::move(*found), {options, Stage::Run}, stop).outcome);
        } catch (const Error& error) {
            result.failure = error;
        }
        return [this, result] { take(result); };
    };
    worker_.submit(JobKind::Trace, std::move(job));
    mark_busy();
}

void RunModel::take(const Result& result) {
    if (outcome_ && result.failure && result.failure->kind() == ErrorKind::NotEnoughMemory) {
        // The previous trace may be using the memory that was lacking, so drop it and try again.
        fail(*result.failure);
        return rerun();
    }
    scenario_.accept(result.completed, [&] {
        failure_ = result.failure;
        take_outcome(result.outcome);
    });
}

void RunModel::fail(const Error& error) {
    cancel_work();
    // Models that are waiting for a cancelled job learn of that through `started`, as they do for a new run.
    mark_busy();
    failure_ = error;
    take_outcome(nullptr);
}

void RunModel::take_outcome(std::shared_ptr<const Outcome> outcome) {
    outcome_ = std::move(outcome);
    busy_ = false;
    trace_ = outcome_ ? outcome_->trace : std::nullopt;
    if (trace_) std::ranges::move(replay::shared_arrays(*outcome_), std::back_inserter(trace_->buffers));
    Q_EMIT finished();
    Q_EMIT outcome_changed();
}

void RunModel::amend_outcome(std::shared_ptr<const Outcome> outcome) {
    outcome_ = std::move(outcome);
    Q_EMIT outcome_changed();
}

void RunModel::show_shared_arrays(const std::vector<BufferTrace>& arrays) {
    std::ranges::copy(arrays,
                      trace_->buffers.begin() + static_cast<std::ptrdiff_t>(outcome_->arguments.buffers.size()));
}

void RunModel::read_trace(const std::function<void()>& reading) {
    try {
        reading();
    } catch (const Error&) {
        // The run is queued, so that it does not start inside the paint event or the slot that was reading.
        if (!std::exchange(busy_, true)) QMetaObject::invokeMethod(this, &RunModel::rerun, Qt::QueuedConnection);
    }
}

std::vector<std::string> RunModel::variables() const {
    if (!trace_ || trace_->stop || trace_->launch.threads() > replay::most_mapped_threads) return {};
    return replay::integer_variables(*outcome_);
}

}  // namespace gridlens::ui
