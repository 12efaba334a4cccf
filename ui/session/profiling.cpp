#include "ui/session/profiling.h"

#include <algorithm>

#include "gpu/run/measurements.h"
#include "gpu/run/profile.h"
#include "gpu/run/runner.h"
#include "ui/session/measuring.h"
#include "ui/session/presentation_model.h"
#include "ui/session/review.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/selection_model.h"
#include "ui/session/worker.h"

namespace gridlens::ui {
namespace {

/// Profiling new code means assembling it, which is slow and would delay the picture for the next keystroke.
constexpr std::chrono::milliseconds pause_after_edit(300);

ThreadNumber first_active_thread(const Trace& trace) {
    constexpr std::uint64_t most_searched = 1U << 16;
    const std::vector<bool> active =
        trace.are_active({0, static_cast<std::uint32_t>(std::min(trace.launch.threads(), most_searched))});
    return static_cast<ThreadNumber>((std::ranges::find(active, true) - active.begin()) % active.size());
}

}  // namespace

Profiling::Profiling(const Models& models) : models_(models) {
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, &Profiling::start);
    connect(&models.scenario, &ScenarioModel::replaced, this, [this] {
        preferred_access_.reset();
        models_.worker.set_target({target().architecture, 0});
    });
    connect(&models.run, &RunModel::finished, this, [this] {
        const Outcome* outcome = models_.run.outcome();
        const bool is_new_code = outcome == nullptr || !profiled_ || profiled_->kernel != outcome->kernel;
        is_current_ = is_warp_current_ = wants_warp_ = false;
        wants_profile_ = outcome != nullptr;
        if (outcome == nullptr || !outcome->trace || is_new_code) {
            warp_.reset();
            chosen_.reset();
            Q_EMIT requests_changed();
        }
        if (is_new_code) {
            profiled_.reset();
            Q_EMIT profile_changed();
        }
        pause_.start(is_new_code && models_.presentation.page() == Page::Thread ? pause_after_edit
                                                                                : std::chrono::milliseconds(0));
        follow_selection();
    });
    // The review may have added an error, and a launch with an error gets no hints, so it is profiled again.
    connect(&models.review, &Review::changed, this, [this] {
        if (is_current_ && profiled_ != models_.run.outcome_ptr()) start();
    });
    connect(&models.measuring, &Measuring::sheet_changed, this, &Profiling::start);
    connect(&models.selection, &SelectionModel::changed, this, &Profiling::follow_selection);
    connect(&models.presentation, &PresentationModel::page_changed, this, &Profiling::follow_selection);
}

const Traffic* Profiling::traffic() const {
    if (const Trace* trace = models_.run.trace(); trace == nullptr || trace->traffic)
        return trace != nullptr ? trace->traffic.get() : nullptr;
    return is_current_ ? profile_.traffic.get() : nullptr;
}

BuildTarget Profiling::target() const { return models_.worker.target(); }

void Profiling::set_target(BuildTarget target) {
    const BuildTarget before = models_.worker.target();
    models_.worker.set_target(target);
    if (before == target) return;
    is_current_ = false;
    // Another architecture gives other code, and a register cap decides whether a large block can be launched at all.
    // Both need a new run; otherwise a new profile is enough.
    constexpr std::uint64_t fits_any_cap = 256;
    if (before.architecture != target.architecture || models_.scenario.current().launch.block.count() > fits_any_cap)
        return models_.run.rerun();
    start();
}

void Profiling::start() {
    const std::shared_ptr<const Outcome> outcome = models_.run.outcome_ptr();
    if (models_.run.busy() || !outcome) return;
    models_.worker.submit(
        JobKind::Profile, [this, outcome, target = target(), options = models_.worker.options().trace](
                              Runner& runner, const std::stop_token& stop) {
            const int cap = target.register_cap;
            return [this, outcome, cap, known = runner.target().architectures(),
                    profile = profile_launch(runner, *outcome, options, stop),
                    time = cap != 0 ? time_kernel(runner, *outcome, cap, stop) : std::nullopt] {
                architectures_ = known;
                profiled_ = outcome;
                profile_ = profile;
                capped_time_ = time || cap == 0 ? time : models_.measuring.stored_time(outcome->scenario, cap);
                is_current_ = true;
                Q_EMIT profile_changed();
            };
        });
}

void Profiling::follow_selection() {
    const Trace* trace = models_.run.trace();
    if (models_.presentation.page() != Page::Warp || models_.run.busy() || trace == nullptr || trace->stop) return;
    std::optional<ThreadNumber> thread;
    models_.run.read_trace([&] {
        thread = models_.selection.current().thread_in(*trace);
        if (!thread) thread = first_active_thread(*trace);
    });
    if (!thread) return;
    if (is_warp_current_ && warp_->threads.contains(*thread)) {
        models_.worker.cancel(JobKind::Warp);
        wants_warp_ = false;
        return choose_by_selection();
    }
    wants_warp_ = true;
    models_.worker.submit(JobKind::Warp,
                          [this, outcome = models_.run.outcome_ptr(), thread, options = models_.worker.options().trace](
                              Runner&, const std::stop_token& stop) {
                              replay::WarpRequests found{outcome->scenario.launch.warp_around(*thread), {}};
                              try {
                                  found = replay::find_warp_requests(*outcome, *thread, options, stop);
                              } catch (const Error& error) {
                                  if (error.kind() != ErrorKind::UnsupportedInstruction) throw;
                              }
                              return [this, found] { take_warp(found); };
                          });
}

void Profiling::take_warp(replay::WarpRequests warp) {
    warp_ = std::move(warp);
    wants_warp_ = false;
    is_warp_current_ = true;
    chosen_.reset();
    choose_by_selection();
}

/// Chooses which request to show. One on the line that the user chose is best, then one with a hint, then one that
/// touches the selected element. Among equals, a read of shared memory wins, because that is where padding has its
/// effect.
void Profiling::choose_by_selection() {
    const Pick& pick = models_.selection.current().pick;
    const std::vector<replay::WarpRequest>& requests = warp_->requests;
    const auto rank = [&](const replay::WarpRequest& request) {
        const AccessTraffic& access = request.access;
        const bool is_on_line = preferred_access_ && access.where.line == preferred_access_->where.line;
        const bool touches =
            pick.element && access.name == models_.run.trace()->buffers[pick.element->buffer].buffer.name &&
            std::ranges::any_of(request.lanes,
                                [&](const auto& lane) { return lane && lane->element == pick.element->index; });
        return std::tuple(
            is_on_line,
            is_on_line && access.name == preferred_access_->name && access.access == preferred_access_->access,
            hint_for(access).has_value(), touches, chosen_ && &request == &requests[*chosen_], access.cost.excess(),
            is_shared(access.memory) && access.access == rules::Load);
    };
    if (!requests.empty()) chosen_ = std::ranges::max_element(requests, {}, rank) - requests.begin();
    Q_EMIT requests_changed();
}

void Profiling::choose_request(std::size_t index) {
    if (!warp_ || index >= warp_->requests.size()) return;
    chosen_ = index;
    preferred_access_ = warp_->requests[index].access;
    Q_EMIT requests_changed();
}

void Profiling::show_line(int line) {
    preferred_access_ = AccessTraffic{{{}, line}, {}, {}};
    models_.presentation.show_page(Page::Warp);
    follow_selection();
}

}  // namespace gridlens::ui
