#pragma once

#include <QTimer>

#include "ui/files/measurement_sheet.h"
#include "ui/workspace/times.h"

namespace gridlens::ui {

class Workspace;

/// All that takes a card's clock: measured where there is a card, and else looked up in a sheet. What only one page
/// shows is fetched once that page is open. `Workspace::times_changed` and `recordings_changed` announce it.
class Measuring {
public:
    explicit Measuring(Workspace& workspace);

    [[nodiscard]] const Times& times() const { return times_; }
    [[nodiscard]] HostMemory host_memory() const { return host_memory_; }
    void set_host_memory(HostMemory memory);

    // Each is null until it has come, and where there is none.
    [[nodiscard]] const Timeline* timeline() const { return timeline_ ? &*timeline_ : nullptr; }
    [[nodiscard]] const std::shared_ptr<const Schedule>& schedule() const { return schedule_; }
    [[nodiscard]] const Trials* trials(Experiment experiment) const;
    /// Measures it anew where there is a card.
    void run(Experiment experiment);
    /// The last that was asked for, the latencies apart.
    [[nodiscard]] Experiment shown_experiment() const { return shown_experiment_; }
    [[nodiscard]] bool is_running(Experiment experiment) const { return wanted_experiment_ == experiment; }
    [[nodiscard]] bool is_recording() const { return is_recording_; }

    /// Nothing where there is a card.
    [[nodiscard]] std::optional<Measurement> stored_time(const Scenario& scenario, int register_cap) const;
    /// Whose figures these are: this card's, or the sheet's with its date.
    [[nodiscard]] QString origin() const;
    /// Why the open launch has no measurement.
    [[nodiscard]] QString why_none() const;

    /// Uses that file from now on, also after a restart; an empty path goes back to the built-in sheet.
    void choose_sheet(const QString& path);
    /// For this start only.
    void use_sheet(std::shared_ptr<const files::MeasurementSheet> sheet);
    [[nodiscard]] bool has_own_sheet() const;

private:
    [[nodiscard]] const files::MeasurementSheet& sheet() const;
    [[nodiscard]] std::optional<files::StoredLaunch> stored() const;
    void start_over();
    void time();
    void record();
    void run_wanted_experiment();

    Workspace& workspace_;
    mutable std::shared_ptr<const files::MeasurementSheet> sheet_;  ///< Read when it is first needed.
    QTimer pause_;
    Scenario timed_;
    Times times_;
    HostMemory host_memory_ = HostMemory::Pageable;
    std::optional<Timeline> timeline_;
    std::shared_ptr<const Schedule> schedule_;
    bool is_recording_ = false;
    std::map<Experiment, Trials> measured_;
    std::optional<Experiment> wanted_experiment_;
    Experiment shown_experiment_ = Experiment::Rows;
};

}  // namespace gridlens::ui
