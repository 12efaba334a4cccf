#pragma once

#include <QTimer>

#include "gpu/device/timing.h"
#include "gpu/replay/warp_requests.h"
#include "gpu/run/profile.h"

namespace gridlens::ui {

class Workspace;

/// What the open launch costs, announced by `Workspace::profile_changed`; and while their page is open, the selected
/// warp's requests, announced by `Workspace::requests_changed`.
class Profiling {
public:
    explicit Profiling(Workspace& workspace);

    /// With the launch that it is of. Both stay while the next shape's is on its way, so that panels do not flash.
    [[nodiscard]] const Profile* profile() const { return profiled_ ? &profile_ : nullptr; }
    [[nodiscard]] const Outcome* outcome() const { return profiled_.get(); }
    [[nodiscard]] bool is_current() const { return is_current_; }
    /// Null unless it belongs to the trace on the canvas.
    [[nodiscard]] const Traffic* traffic() const;

    [[nodiscard]] Target target() const { return target_; }
    void set_target(Target target);
    [[nodiscard]] const std::vector<SmLimits>& architectures() const { return architectures_; }
    /// The kernel's time under the register cap, if there is one.
    [[nodiscard]] const std::optional<Measurement>& capped_time() const { return capped_time_; }

    [[nodiscard]] const replay::WarpRequests* warp() const { return warp_ ? &*warp_ : nullptr; }
    [[nodiscard]] bool is_warp_current() const { return is_warp_current_; }
    /// Its place in `warp()`.
    [[nodiscard]] std::optional<std::size_t> chosen() const { return chosen_; }
    void choose_request(std::size_t index);
    /// Opens the warp's page at that line.
    void show_line(int line);
    [[nodiscard]] bool is_busy() const { return (!is_current_ && wants_profile_) || wants_warp_; }

private:
    void start();
    void follow_selection();
    void take_warp(replay::WarpRequests warp);
    void choose_by_selection();

    Workspace& workspace_;
    QTimer pause_;
    Target target_;
    std::vector<SmLimits> architectures_;
    std::shared_ptr<const Outcome> profiled_;
    Profile profile_;
    std::optional<Measurement> capped_time_;
    bool is_current_ = false, wants_profile_ = false, wants_warp_ = false, is_warp_current_ = false;
    std::optional<replay::WarpRequests> warp_;
    std::optional<std::size_t> chosen_;
    std::optional<AccessTraffic> kept_;  ///< The line that the user chose, which stays from warp to warp.
};

}  // namespace gridlens::ui
