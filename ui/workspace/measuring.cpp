#include "ui/workspace/measuring.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QSettings>

#include "gpu/run/block_shapes.h"
#include "gpu/run/runner.h"
#include "ui/files/measurement_file.h"
#include "ui/wording/quantities.h"
#include "ui/wording/timing.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

/// Timing waits for a pause in the changes, so that it neither delays the next picture nor times the card drawing one.
constexpr std::chrono::milliseconds timing_pause(80);
constexpr const char* sheet_key = "measurements/path";

}  // namespace

Measuring::Measuring(Workspace& workspace) : workspace_(workspace) {
    pause_.setSingleShot(true);
    pause_.setInterval(timing_pause);
    QObject::connect(&pause_, &QTimer::timeout, [this] {
        time();
        record();
        run_wanted_experiment();
    });
    QObject::connect(&workspace, &Workspace::scenario_changed, [this] {
        if (!workspace_.busy()) return;
        pause_.stop();
        times_.is_current = false;
        Q_EMIT workspace_.times_changed();
    });
    QObject::connect(&workspace, &Workspace::ran, [this] { start_over(); });
    QObject::connect(&workspace, &Workspace::page_changed, [this] { record(); });
}

void Measuring::start_over() {
    const Outcome* outcome = workspace_.outcome();
    if (outcome == nullptr || times_.is_stored == workspace_.has_card() || !is_same_work(timed_, outcome->scenario))
        times_ = {};
    if (outcome != nullptr) timed_ = outcome->scenario;
    times_.is_current = false;
    times_.is_stored = !workspace_.has_card();
    // An experiment may be what failed, and would only fail again.
    if (outcome == nullptr || !workspace_.has_card()) wanted_experiment_.reset();
    timeline_.reset();
    schedule_.reset();
    is_recording_ = workspace_.has_card() && outcome != nullptr && !outcome->untimed;
    if (workspace_.has_card()) {
        pause_.start();
    } else {
        time();
        record();
    }
    Q_EMIT workspace_.times_changed();
    Q_EMIT workspace_.recordings_changed();
}

const files::MeasurementSheet& Measuring::sheet() const {
    if (const QString path = sheet_ ? QString() : QSettings().value(sheet_key).toString(); !path.isEmpty()) {
        try {
            sheet_ = files::read_measurements(path);
        } catch (const Error&) {
            // Its drive may be unplugged today. Every figure says whose it is, so the built-in ones can stand in.
        }
    }
    if (!sheet_) sheet_ = files::built_in_measurements();
    return *sheet_;
}

std::optional<files::StoredLaunch> Measuring::stored() const {
    const Outcome* outcome = workspace_.outcome();
    if (outcome == nullptr || outcome->untimed != Untimed::NoCard || outcome->build == BuildChoice::AsWritten)
        return std::nullopt;
    return sheet().find(outcome->scenario, outcome->architecture);
}

std::optional<Measurement> Measuring::stored_time(const Scenario& scenario, int register_cap) const {
    const Outcome* outcome = workspace_.outcome();
    const bool applies =
        outcome != nullptr && !workspace_.has_card() && workspace_.options().build != BuildChoice::AsWritten;
    const std::optional<files::StoredLaunch> found =
        applies ? sheet().find(scenario, outcome->architecture) : std::nullopt;
    return found ? found->kernel_time(register_cap) : std::nullopt;
}

void Measuring::set_host_memory(HostMemory memory) {
    if (std::exchange(host_memory_, memory) == memory) return;
    times_.is_current = false;
    time();
    Q_EMIT workspace_.times_changed();
}

void Measuring::time() {
    const std::shared_ptr<const Outcome> outcome = workspace_.shared_outcome();
    if (workspace_.busy() || !outcome) return;
    if (!workspace_.has_card()) {
        const std::optional<files::StoredLaunch> found = stored();
        times_.latest = found ? found->timing(host_memory_) : std::nullopt;
        if (times_.latest) times_.record(outcome->scenario.launch, Timing(*times_.latest));
    }
    if (outcome->untimed) return;
    workspace_.in_background(JobKind::Timing,
                             [this, outcome, memory = host_memory_](Runner& runner, const std::stop_token& stop) {
                                 return [this, outcome, timing = runner.time(*outcome, memory, stop)] {
                                     if (timing) times_.record(outcome->scenario.launch, *timing);
                                     Q_EMIT workspace_.times_changed();
                                 };
                             });
}

void Measuring::record() {
    if (workspace_.page() == Page::Spaces && !workspace_.failure() && trials(Experiment::Latency) == nullptr)
        run(Experiment::Latency);
    const bool wants_timeline = workspace_.page() == Page::Timeline && !timeline_;
    const bool wants_schedule = workspace_.page() == Page::Blocks && !schedule_;
    const std::shared_ptr<const Outcome> outcome = workspace_.shared_outcome();
    if (workspace_.busy() || !outcome || (!wants_timeline && !wants_schedule)) return;
    const auto take = [this](std::optional<Timeline> timeline, const std::optional<Schedule>& schedule) {
        if (timeline) timeline_ = std::move(timeline);
        if (schedule) schedule_ = std::make_shared<Schedule>(*schedule);
        is_recording_ = false;
        Q_EMIT workspace_.recordings_changed();
    };
    if (const std::optional<files::StoredLaunch> found = stored())
        take(found->measured.timeline, found->measured.schedule);
    if (outcome->untimed) return;
    is_recording_ = true;
    workspace_.in_background(JobKind::Recording, [=](Runner& runner, const std::stop_token& stop) {
        return
            [take, timeline = wants_timeline ? runner.record_timeline(*outcome, stop) : std::nullopt,
             schedule = wants_schedule ? runner.record_schedule(*outcome) : std::nullopt] { take(timeline, schedule); };
    });
    Q_EMIT workspace_.recordings_changed();
}

const Trials* Measuring::trials(Experiment experiment) const {
    if (!workspace_.engine()) return nullptr;
    const std::map<Experiment, Trials>& all = workspace_.has_card() ? measured_ : sheet().experiments;
    const auto found = all.find(experiment);
    return found != all.end() ? &found->second : nullptr;
}

void Measuring::run(Experiment experiment) {
    if (experiment != Experiment::Latency) shown_experiment_ = experiment;
    if (workspace_.has_card()) wanted_experiment_ = experiment;
    run_wanted_experiment();
    Q_EMIT workspace_.recordings_changed();
}

void Measuring::run_wanted_experiment() {
    if (!wanted_experiment_ || workspace_.busy()) return;
    workspace_.in_background(JobKind::Experiment,
                             [this, experiment = *wanted_experiment_](Runner& runner, const std::stop_token& stop) {
                                 return [this, experiment, trials = runner.run_experiment(experiment, stop)] {
                                     if (trials) measured_[experiment] = *trials;
                                     wanted_experiment_.reset();
                                     Q_EMIT workspace_.recordings_changed();
                                 };
                             });
}

QString Measuring::origin() const {
    if (!workspace_.engine()) return {};
    if (!workspace_.has_card()) return wording::origin(sheet().card, sheet().date);
    return QCoreApplication::translate("Measuring", "Measured on this %1")
        .arg(wording::text(workspace_.engine()->info->name));
}

QString Measuring::why_none() const {
    const Outcome* outcome = workspace_.outcome();
    if (outcome != nullptr && outcome->untimed) return wording::describe(*outcome->untimed);
    return workspace_.failure() ? QString() : QCoreApplication::translate("Measuring", "Measuring…");
}

void Measuring::choose_sheet(const QString& path) {
    use_sheet(path.isEmpty() ? files::built_in_measurements() : files::read_measurements(path));
    QSettings().setValue(sheet_key, path.isEmpty() ? path : QFileInfo(path).absoluteFilePath());
}

void Measuring::use_sheet(std::shared_ptr<const files::MeasurementSheet> sheet) {
    sheet_ = std::move(sheet);
    if (workspace_.has_card()) return;
    times_ = {};
    start_over();
    Q_EMIT workspace_.sheet_changed();
}

bool Measuring::has_own_sheet() const { return &sheet() != files::built_in_measurements().get(); }

}  // namespace gridlens::ui
