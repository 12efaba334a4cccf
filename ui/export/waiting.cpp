#include "ui/export/waiting.h"

#include <QDeadlineTimer>
#include <QEventLoop>
#include <algorithm>

#include "ui/session/facts.h"
#include "ui/session/session.h"

namespace gridlens::ui {
namespace {

bool is_measuring(const Session& session) {
    const Outcome* outcome = session.run.outcome();
    const Measuring& measuring = session.measuring;
    if (!session.worker.has_card() || outcome == nullptr) return false;
    const Page page = session.presentation.page();
    return (!outcome->untimed && !measuring.times().is_current) ||
           ((page == Page::Timeline || page == Page::Blocks) && measuring.is_recording()) ||
           std::ranges::any_of(all_experiments, [&](Experiment each) { return measuring.is_running(each); });
}

bool has_arrived(Session& session, const Awaited& awaited, bool waits_for_times) {
    if (!session.step_display.is_shown() ||
        (session.presentation.page() == Page::Shapes && session.shapes.is_sweeping()))
        return false;
    const bool lacks_facts =
        !std::ranges::all_of(awaited.facts, [&](const QString& name) { return find_fact(session, name).has_value(); });
    const bool shows_costs =
        session.presentation.view() == MainView::Cost || session.view.current().colouring == Colouring::Waste;
    if ((lacks_facts || shows_costs) && session.profiling.is_busy()) return false;
    if ((lacks_facts || shows_costs || awaited.times) && waits_for_times && is_measuring(session)) return false;
    const Outcome* outcome = session.run.outcome();
    const bool needs_review = awaited.review || lacks_facts ||
                              (outcome != nullptr && (!outcome->findings.empty() || outcome->scenario.reference));
    return !needs_review || session.review.is_done();
}

}  // namespace

void report_progress(const ExportOptions& options, double share_done) {
    if (options.on_progress && !options.on_progress(share_done)) throw Cancelled();
}

void wait_for(Session& session, const Awaited& awaited, const ExportOptions& options, double share_done) {
    // A launch that turns out not to be timeable never says so.
    const QDeadlineTimer patience_for_times(std::chrono::seconds(20));
    // One model's result often starts another's work through a queued signal, so all must hold twice in a row.
    for (int calm_rounds = 0; calm_rounds < 2;) {
        QEventLoop loop;
        QTimer::singleShot(std::chrono::milliseconds(3), &loop, &QEventLoop::quit);
        loop.exec();
        report_progress(options, share_done);
        calm_rounds = has_arrived(session, awaited, !patience_for_times.hasExpired()) ? calm_rounds + 1 : 0;
    }
}

}  // namespace gridlens::ui
