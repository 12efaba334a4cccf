#pragma once

#include <QObject>
#include <QTimer>

#include "gpu/device/timing.h"
#include "gpu/replay/warp_requests.h"
#include "gpu/run/profile.h"

namespace gridlens::ui {

class Measuring;
class PresentationModel;
class Review;
class RunModel;
class ScenarioModel;
class SelectionModel;
class Worker;

/// Works out what the open launch costs, in registers, occupancy and memory traffic. While the Warp page is open, it
/// also replays the selected warp to list its memory requests.
class Profiling : public QObject {
    Q_OBJECT

public:
    struct Models {
        Worker& worker;
        ScenarioModel& scenario;
        RunModel& run;
        SelectionModel& selection;
        PresentationModel& presentation;
        Review& review;
        Measuring& measuring;
    };

    explicit Profiling(const Models& models);

    /// The latest profile, and the run that it describes. After a change of shape both stay until the next profile
    /// arrives, so that panels do not flash; `is_current` is false meanwhile.
    [[nodiscard]] const Profile* profile() const { return profiled_ ? &profile_ : nullptr; }
    [[nodiscard]] const Outcome* outcome() const { return profiled_.get(); }
    [[nodiscard]] bool is_current() const { return is_current_; }
    /// The memory traffic of the trace on the canvas. Null until that is known.
    [[nodiscard]] const Traffic* traffic() const;

    [[nodiscard]] BuildTarget target() const;
    void set_target(BuildTarget target);
    [[nodiscard]] const std::vector<SmLimits>& architectures() const { return architectures_; }
    /// The kernel's time under the register cap, if there is one.
    [[nodiscard]] const std::optional<Measurement>& capped_time() const { return capped_time_; }

    [[nodiscard]] const replay::WarpRequests* warp() const { return warp_ ? &*warp_ : nullptr; }
    [[nodiscard]] bool is_warp_current() const { return is_warp_current_; }
    /// The index, among the requests of `warp()`, of the one that is shown.
    [[nodiscard]] std::optional<std::size_t> chosen() const { return chosen_; }
    void choose_request(std::size_t index);
    /// Opens the Warp page at a request from that source line.
    void show_line(int line);
    [[nodiscard]] bool is_busy() const { return (!is_current_ && wants_profile_) || wants_warp_; }

Q_SIGNALS:
    void profile_changed();
    void requests_changed();

private:
    void start();
    void follow_selection();
    void take_warp(replay::WarpRequests warp);
    void choose_by_selection();

    Models models_;
    QTimer pause_;
    std::vector<SmLimits> architectures_;
    std::shared_ptr<const Outcome> profiled_;
    Profile profile_;
    std::optional<Measurement> capped_time_;
    bool is_current_ = false, wants_profile_ = false, wants_warp_ = false, is_warp_current_ = false;
    std::optional<replay::WarpRequests> warp_;
    std::optional<std::size_t> chosen_;
    /// The access that the user chose. It is preferred again when another warp is selected.
    std::optional<AccessTraffic> preferred_access_;
};

}  // namespace gridlens::ui
