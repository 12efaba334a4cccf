#pragma once

#include <chrono>
#include <functional>
#include <stop_token>

#include "gpu/device/handles.h"
#include "gpu/device/timeline.h"

namespace gridlens::device {

/// Puts the host's clock and the card's events on one axis.
class TimelineRecorder {
public:
    /// Creates all its events in advance, so that creating them is not timed.
    TimelineRecorder(const std::shared_ptr<Card>& card, std::size_t most_card_spans);

    /// The card must be idle.
    void begin();
    void on_host(TimelinePhase phase, const std::function<void()>& call);
    /// Records a span for the work that `queue` puts on `stream`.
    void on_card(TimelineTrack track, TimelinePhase phase, CUstream stream, const std::function<void()>& queue);
    /// The card must have finished.
    [[nodiscard]] Timeline end() const;

private:
    [[nodiscard]] double now() const;

    std::shared_ptr<Card> card_;
    Event origin_;
    std::vector<std::pair<Event, Event>> events_;
    std::chrono::steady_clock::time_point host_origin_;
    Timeline on_host_, on_card_;
};

/// Calls `record` several times, and returns the timeline of median length.
Timeline median_timeline(const std::function<Timeline()>& record, const std::stop_token& stop);

}  // namespace gridlens::device
