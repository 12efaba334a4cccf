#pragma once

#include <QObject>
#include <QTimer>

#include "ui/files/measurement_sheet.h"
#include "ui/session/times.h"

namespace gridlens::ui {

class PresentationModel;
class RunModel;
class Worker;

/// Provides everything that has to be timed on a card: kernel and copy times, timelines, block schedules and
/// experiments. Without a card, they are looked up in a measurement sheet, which holds figures recorded on another
/// machine. A result that only one page shows is not fetched until that page is open.
class Measuring : public QObject {
    Q_OBJECT

public:
    struct Models {
        Worker& worker;
        RunModel& run;
        PresentationModel& presentation;
    };

    explicit Measuring(const Models& models);

    [[nodiscard]] const Times& times() const { return times_; }
    [[nodiscard]] HostMemory host_memory() const { return host_memory_; }
    void set_host_memory(HostMemory memory);

    // Each of these three is null until its result has arrived, and stays null if there is none.
    [[nodiscard]] const Timeline* timeline() const { return timeline_ ? &*timeline_ : nullptr; }
    [[nodiscard]] const std::shared_ptr<const Schedule>& schedule() const { return schedule_; }
    [[nodiscard]] const ExperimentResults* results(Experiment experiment) const;
    /// Shows that experiment, and measures it again if there is a card.
    void run(Experiment experiment);
    /// The experiment last passed to `run`, not counting `Experiment::Latency`, which belongs to another page.
    [[nodiscard]] Experiment shown_experiment() const { return shown_experiment_; }
    [[nodiscard]] bool is_running(Experiment experiment) const { return wanted_experiment_ == experiment; }
    [[nodiscard]] bool is_recording() const { return is_recording_; }

    /// The sheet's kernel time for that scenario. Empty if the sheet has none, or if there is a card to measure on.
    [[nodiscard]] std::optional<Measurement> stored_time(const Scenario& scenario, int register_cap) const;
    /// Says where the figures come from: this card, or the sheet's card and date.
    [[nodiscard]] QString origin() const;
    /// Why the open launch has no measurement.
    [[nodiscard]] QString why_no_measurement() const;

    /// Uses that sheet from now on, also after a restart. An empty path goes back to the built-in sheet.
    void choose_sheet(const QString& path);
    /// Uses that sheet until the program ends, without remembering the choice.
    void use_sheet(std::shared_ptr<const files::MeasurementSheet> sheet);
    [[nodiscard]] bool has_own_sheet() const;

Q_SIGNALS:
    void times_changed();
    /// A timeline, a schedule or an experiment's result has arrived, been requested or been dropped.
    void recordings_changed();
    void sheet_changed();

private:
    [[nodiscard]] const files::MeasurementSheet& sheet() const;
    [[nodiscard]] std::optional<files::StoredLaunch> stored() const;
    void start_over();
    void time();
    void record();
    void run_wanted_experiment();

    Models models_;
    mutable std::shared_ptr<const files::MeasurementSheet> sheet_;  ///< Read when it is first needed.
    QTimer pause_;
    Scenario timed_;
    Times times_;
    HostMemory host_memory_ = HostMemory::Pageable;
    std::optional<Timeline> timeline_;
    std::shared_ptr<const Schedule> schedule_;
    bool is_recording_ = false;
    std::map<Experiment, ExperimentResults> measured_;
    std::optional<Experiment> wanted_experiment_;
    Experiment shown_experiment_ = Experiment::Rows;
};

}  // namespace gridlens::ui
