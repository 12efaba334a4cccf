#include "ui/session/measuring.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QSettings>

#include "gpu/run/block_shapes.h"
#include "gpu/run/measurements.h"
#include "gpu/run/runner.h"
#include "ui/files/measurement_file.h"
#include "ui/session/presentation_model.h"
#include "ui/session/run_model.h"
#include "ui/session/worker.h"
#include "ui/wording/quantities.h"
#include "ui/wording/timing.h"

namespace gridlens::ui {
namespace {

/// Timing waits for a pause in the changes, so that it neither delays the next picture nor times the card drawing one.
constexpr std::chrono::milliseconds timing_pause(80);
constexpr const char* sheet_key = "measurements/path";

}  // namespace

Measuring::Measuring(const Models& models) : models_(models) {
    pause_.setSingleShot(true);
    pause_.setInterval(timing_pause);
    connect(&pause_, &QTimer::timeout, this, [this] {
        time();
        record();
        run_wanted_experiment();
    });
    connect(&models.run, &RunModel::started, this, [this] {
        pause_.stop();
        times_.is_current = false;
        Q_EMIT times_changed();
    });
    connect(&models.run, &RunModel::finished, this, &Measuring::start_over);
    connect(&models.presentation, &PresentationModel::page_changed, this, &Measuring::record);
}

void Measuring::start_over() {
    const Outcome* outcome = models_.run.outcome();
    if (outcome == nullptr || times_.is_stored == models_.worker.has_card() || !is_same_work(timed_, outcome->scenario))
        times_ = {};
    if (outcome != nullptr) timed_ = outcome->scenario;
    times_.is_current = false;
    times_.is_stored = !models_.worker.has_card();
    // An experiment may be what failed, and would only fail again.
    if (outcome == nullptr || !models_.worker.has_card()) wanted_experiment_.reset();
    timeline_.reset();
    schedule_.reset();
    is_recording_ = models_.worker.has_card() && outcome != nullptr && !outcome->untimed;
    if (models_.worker.has_card()) {
        pause_.start();
    } else {
        time();
        record();
    }
    Q_EMIT times_changed();
    Q_EMIT recordings_changed();
}

const files::MeasurementSheet& Measuring::sheet() const {
    if (const QString path = sheet_ ? QString() : QSettings().value(sheet_key).toString(); !path.isEmpty()) {
        try {
            sheet_ = files::read_measurements(path);
        } catch (const Error&) {
            // The file's drive may just be unplugged. The built-in sheet can stand in, since figures are shown with
            // their origin.
        }
    }
    if (!sheet_) sheet_ = files::built_in_measurements();
    return *sheet_;
}

std::optional<files::StoredLaunch> Measuring::stored() const {
    const Outcome* outcome = models_.run.outcome();
    if (outcome == nullptr || outcome->untimed != UntimedReason::NoCard || outcome->build == BuildChoice::Debug)
        return std::nullopt;
    return sheet().find(outcome->scenario, outcome->architecture);
}

std::optional<Measurement> Measuring::stored_time(const Scenario& scenario, int register_cap) const {
    const Outcome* outcome = models_.run.outcome();
    const bool applies =
        outcome != nullptr && !models_.worker.has_card() && models_.worker.options().build != BuildChoice::Debug;
    const std::optional<files::StoredLaunch> found =
        applies ? sheet().find(scenario, outcome->architecture) : std::nullopt;
    return found ? found->kernel_time(register_cap) : std::nullopt;
}

void Measuring::set_host_memory(HostMemory memory) {
    if (std::exchange(host_memory_, memory) == memory) return;
    times_.is_current = false;
    time();
    Q_EMIT times_changed();
}

void Measuring::time() {
    const std::shared_ptr<const Outcome> outcome = models_.run.outcome_ptr();
    if (models_.run.busy() || !outcome) return;
    if (!models_.worker.has_card()) {
        const std::optional<files::StoredLaunch> found = stored();
        times_.latest = found ? found->timing(host_memory_) : std::nullopt;
        if (times_.latest) times_.record(outcome->scenario.launch, Timing(*times_.latest));
    }
    if (outcome->untimed) return;
    models_.worker.submit(JobKind::Timing,
                          [this, outcome, memory = host_memory_](Runner& runner, const std::stop_token& stop) {
                              return [this, outcome, timing = time_launch(runner, *outcome, memory, stop)] {
                                  if (timing) times_.record(outcome->scenario.launch, *timing);
                                  Q_EMIT times_changed();
                              };
                          });
}

void Measuring::record() {
    if (models_.presentation.page() == Page::Spaces && !models_.run.failure() &&
        results(Experiment::Latency) == nullptr)
        run(Experiment::Latency);
    const bool wants_timeline = models_.presentation.page() == Page::Timeline && !timeline_;
    const bool wants_schedule = models_.presentation.page() == Page::Blocks && !schedule_;
    const std::shared_ptr<const Outcome> outcome = models_.run.outcome_ptr();
    if (models_.run.busy() || !outcome || (!wants_timeline && !wants_schedule)) return;
    const auto take = [this](std::optional<Timeline> timeline, const std::optional<Schedule>& schedule) {
        if (timeline) timeline_ = std::move(timeline);
        if (schedule) schedule_ = std::make_shared<Schedule>(*schedule);
        is_recording_ = false;
        Q_EMIT recordings_changed();
    };
    if (const std::optional<files::StoredLaunch> found = stored())
        take(found->measured.timeline, found->measured.schedule);
    if (outcome->untimed) return;
    is_recording_ = true;
    models_.worker.submit(JobKind::Recording, [=](Runner& runner, const std::stop_token& stop) {
        return [take, timeline = wants_timeline ? record_timeline(runner, *outcome, stop) : std::nullopt,
                schedule = wants_schedule ? record_schedule(runner, *outcome) : std::nullopt] {
            take(timeline, schedule);
        };
    });
    Q_EMIT recordings_changed();
}

const ExperimentResults* Measuring::results(Experiment experiment) const {
    if (!models_.worker.engine()) return nullptr;
    const std::map<Experiment, ExperimentResults>& all = models_.worker.has_card() ? measured_ : sheet().experiments;
    const auto found = all.find(experiment);
    return found != all.end() ? &found->second : nullptr;
}

void Measuring::run(Experiment experiment) {
    if (experiment != Experiment::Latency) shown_experiment_ = experiment;
    if (models_.worker.has_card()) wanted_experiment_ = experiment;
    run_wanted_experiment();
    Q_EMIT recordings_changed();
}

void Measuring::run_wanted_experiment() {
    if (!wanted_experiment_ || models_.run.busy()) return;
    models_.worker.submit(JobKind::Experiment,
                          [this, experiment = *wanted_experiment_](Runner& runner, const std::stop_token& stop) {
                              return [this, experiment, results = run_experiment(runner, experiment, stop)] {
                                  if (results) measured_[experiment] = *results;
                                  wanted_experiment_.reset();
                                  Q_EMIT recordings_changed();
                              };
                          });
}

QString Measuring::origin() const {
    if (!models_.worker.engine()) return {};
    if (!models_.worker.has_card()) return wording::origin(sheet().card, sheet().date);
    return QCoreApplication::translate("Measuring", "Measured on this %1")
        .arg(wording::text(models_.worker.engine()->info->name));
}

QString Measuring::why_no_measurement() const {
    const Outcome* outcome = models_.run.outcome();
    if (outcome != nullptr && outcome->untimed) return wording::describe(*outcome->untimed);
    return models_.run.failure() ? QString() : QCoreApplication::translate("Measuring", "Measuring…");
}

void Measuring::choose_sheet(const QString& path) {
    use_sheet(path.isEmpty() ? files::built_in_measurements() : files::read_measurements(path));
    QSettings().setValue(sheet_key, path.isEmpty() ? path : QFileInfo(path).absoluteFilePath());
}

void Measuring::use_sheet(std::shared_ptr<const files::MeasurementSheet> sheet) {
    sheet_ = std::move(sheet);
    if (models_.worker.has_card()) return;
    times_ = {};
    start_over();
    Q_EMIT sheet_changed();
}

bool Measuring::has_own_sheet() const { return &sheet() != files::built_in_measurements().get(); }

}  // namespace gridlens::ui
