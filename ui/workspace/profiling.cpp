#include "ui/workspace/profiling.h"

#include <algorithm>

#include "gpu/run/runner.h"
#include "ui/workspace/measuring.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

/// New code has to be assembled, which must not hold up the next keystroke's picture.
constexpr std::chrono::milliseconds pause_after_edit(300);

ThreadNumber first_active_thread(const Trace& trace) {
    constexpr std::uint64_t most_searched = 1U << 16;
    const std::vector<bool> active =
        trace.are_active({0, static_cast<std::uint32_t>(std::min(trace.launch.threads(), most_searched))});
    return static_cast<ThreadNumber>((std::ranges::find(active, true) - active.begin()) % active.size());
}

}  // namespace

Profiling::Profiling(Workspace& workspace) : workspace_(workspace) {
    pause_.setSingleShot(true);
    QObject::connect(&pause_, &QTimer::timeout, [this] { start(); });
    QObject::connect(&workspace, &Workspace::replaced, [this] {
        kept_.reset();
        target_.register_cap = 0;
    });
    QObject::connect(&workspace, &Workspace::ran, [this] {
        const Outcome* outcome = workspace_.outcome();
        const bool is_new_code = outcome == nullptr || !profiled_ || profiled_->kernel != outcome->kernel;
        is_current_ = is_warp_current_ = wants_warp_ = false;
        wants_profile_ = outcome != nullptr;
        if (outcome == nullptr || !outcome->trace || is_new_code) {
            warp_.reset();
            chosen_.reset();
            Q_EMIT workspace_.requests_changed();
        }
        if (is_new_code) {
            profiled_.reset();
            Q_EMIT workspace_.profile_changed();
        }
        pause_.start(is_new_code && workspace_.page() == Page::Thread ? pause_after_edit
                                                                      : std::chrono::milliseconds(0));
        follow_selection();
    });
    // The `-G` build may add an error, and there are no hints beside one.
    QObject::connect(&workspace, &Workspace::review_changed, [this] {
        if (is_current_ && profiled_ != workspace_.shared_outcome()) start();
    });
    QObject::connect(&workspace, &Workspace::sheet_changed, [this] { start(); });
    for (const auto changed : {&Workspace::selection_changed, &Workspace::page_changed})
        QObject::connect(&workspace, changed, [this] { follow_selection(); });
}

const Traffic* Profiling::traffic() const {
    if (const Trace* trace = workspace_.trace(); trace == nullptr || trace->traffic)
        return trace != nullptr ? trace->traffic.get() : nullptr;
    return is_current_ ? profile_.traffic.get() : nullptr;
}

void Profiling::set_target(Target target) {
    const Target before = std::exchange(target_, target);
    if (before == target) return;
    is_current_ = false;
    // Another architecture is other code, and a cap decides whether a large block can be launched.
    constexpr std::uint64_t fits_any_cap = 256;
    if (before.architecture != target.architecture || workspace_.scenario().launch.block.count() > fits_any_cap)
        return workspace_.rerun();
    start();
}

void Profiling::start() {
    const std::shared_ptr<const Outcome> outcome = workspace_.shared_outcome();
    if (workspace_.busy() || !outcome) return;
    workspace_.in_background(JobKind::Profile, [this, outcome, target = target_, options = workspace_.options().trace](
                                                   Runner& runner, const std::stop_token& stop) {
        const int cap = target.register_cap;
        return [this, outcome, cap, known = runner.architectures(), profile = runner.profile(*outcome, options, stop),
                time = cap != 0 ? runner.time_kernel(*outcome, cap, stop) : std::nullopt] {
            architectures_ = known;
            profiled_ = outcome;
            profile_ = profile;
            capped_time_ = time || cap == 0 ? time : workspace_.measuring().stored_time(outcome->scenario, cap);
            is_current_ = true;
            Q_EMIT workspace_.profile_changed();
        };
    });
}

void Profiling::follow_selection() {
    const Trace* trace = workspace_.trace();
    if (workspace_.page() != Page::Warp || workspace_.busy() || trace == nullptr || trace->stop) return;
    std::optional<ThreadNumber> thread;
    workspace_.read_trace([&] {
        thread = workspace_.selection().thread_in(*trace);
        if (!thread) thread = first_active_thread(*trace);
    });
    if (!thread) return;
    if (is_warp_current_ && warp_->threads.contains(*thread)) {
        workspace_.cancel(JobKind::Warp);
        wants_warp_ = false;
        return choose_by_selection();
    }
    wants_warp_ = true;
    workspace_.in_background(
        JobKind::Warp, [this, outcome = workspace_.shared_outcome(), thread, options = workspace_.options().trace](
                           Runner&, const std::stop_token& stop) {
            replay::WarpRequests found{outcome->scenario.launch.warp_around(*thread), {}};
            try {
                found = replay::find_warp_requests(*outcome, *thread, options, stop);
            } catch (const Error& error) {
                if (error.problem() != Problem::UnsupportedInstruction) throw;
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

/// The user's line comes first, then a request with a hint, then one that touches the selected element. Among equals,
/// a read of shared memory is shown, because that is where padding does its work.
void Profiling::choose_by_selection() {
    const Spot& spot = workspace_.selection().spot;
    const std::vector<replay::WarpRequest>& requests = warp_->requests;
    const auto rank = [&](const replay::WarpRequest& request) {
        const AccessTraffic& access = request.access;
        const bool is_on_line = kept_ && access.where.line == kept_->where.line;
        const bool touches =
            spot.element && access.name == workspace_.trace()->buffers[spot.element->buffer].buffer.name &&
            std::ranges::any_of(request.lanes,
                                [&](const auto& lane) { return lane && lane->element == spot.element->index; });
        return std::tuple(is_on_line, is_on_line && access.name == kept_->name && access.access == kept_->access,
                          judge(access).has_value(), touches, chosen_ && &request == &requests[*chosen_],
                          access.cost.excess(), is_shared(access.memory) && access.access == rules::Load);
    };
    if (!requests.empty()) chosen_ = std::ranges::max_element(requests, {}, rank) - requests.begin();
    Q_EMIT workspace_.requests_changed();
}

void Profiling::choose_request(std::size_t index) {
    if (!warp_ || index >= warp_->requests.size()) return;
    chosen_ = index;
    kept_ = warp_->requests[index].access;
    Q_EMIT workspace_.requests_changed();
}

void Profiling::show_line(int line) {
    kept_ = AccessTraffic{{{}, line}, {}, {}};
    workspace_.show_page(Page::Warp);
    follow_selection();
}

}  // namespace gridlens::ui
