#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gpu/record/pending_accesses.h"
#include "gpu/record/stand_in/protocol.h"

namespace gridlens::record {

using protocol::EventHandle;

/// The order that CUDA guarantees among queued work, and which of that work the host has waited for.
///
/// gridlens finishes each launch or copy before its call returns, so a missing wait never changes a result here as it
/// would on a card. To find one all the same, this class tracks the order that CUDA promises instead of the order in
/// which things ran. Work within a stream is totally ordered, so everything that comes before some point can be
/// described by one number for each stream: a vector clock. Each stream has a clock, which advances when work is queued
/// in it. Recording an event copies the stream's clock, and waiting for the event merges that copy into the waiting
/// stream's. The legacy default stream and the blocking streams also merge each other's clocks. Two pieces of work may
/// overlap on a card unless the earlier lies before the clock of the later, and that test does not depend on timing.
///
/// Work stays here until the host waits for it, because what a launch printed, and how it failed, must stay hidden
/// until then. Host threads can synchronise in ways that gridlens does not see, so one thread's wait counts for all.
class Streams {
public:
    using TimePoint = std::chrono::steady_clock::time_point;

    /// A launch, a copy, a memset or an asynchronous free.
    struct Work {
        StreamHandle stream{};
        std::size_t call_index = 0;
        std::string printed{}, assert_message{};
        int status = 0;  ///< A `cudaError_t`.
    };

    StreamHandle create_stream(unsigned flags);
    EventHandle create_event(unsigned flags);
    /// The default streams always exist.
    [[nodiscard]] bool exists(StreamHandle stream) const;
    [[nodiscard]] bool exists(EventHandle event) const { return events_.contains(event); }
    // These return false for a handle that cannot be destroyed.
    bool destroy(StreamHandle stream);
    bool destroy(EventHandle event) { return events_.erase(event) != 0; }
    [[nodiscard]] unsigned flags(StreamHandle stream) const;
    /// Whether the program has had any stream but the legacy default one.
    [[nodiscard]] bool has_had_several() const { return has_had_several_; }

    /// What work that is queued in the stream now would come after.
    VectorClock& clock_of(StreamHandle stream);
    [[nodiscard]] const VectorClock& clock_of(EventHandle event) const { return events_.at(event).clock; }
    /// A clock that lies after all queued work.
    [[nodiscard]] VectorClock device_clock() const;

    void add(Work work);
    void record_event(EventHandle event, StreamHandle stream);
    void wait_for_event(StreamHandle stream, EventHandle event);
    /// Nothing for an event that does not exist, has not been recorded or keeps no time.
    [[nodiscard]] std::optional<TimePoint> time_of(EventHandle event) const;

    [[nodiscard]] bool has_unwaited() const { return !unwaited_.empty(); }
    /// Removes the work before `clock` that the host had not yet waited for, and returns it in the order of its calls.
    std::vector<Work> take_finished(VectorClock clock);

private:
    struct Stream {
        unsigned flags = 0;
        VectorClock clock{};
    };

    struct Event {
        unsigned flags = 0;
        VectorClock clock{};
        std::optional<TimePoint> time{};
    };

    /// Streams and events are numbered together, so that neither is ever taken for the other.
    static constexpr Word first_handle = 0x100;
    Word next_handle_ = first_handle;
    std::map<StreamHandle, Stream> streams_;
    std::map<EventHandle, Event> events_;
    std::map<StreamHandle, std::vector<Work>> unwaited_;
    bool has_had_several_ = false;
};

}  // namespace gridlens::record
