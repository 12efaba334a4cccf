#include "gpu/record/streams.h"

#include <driver_types.h>

#include <algorithm>

namespace gridlens::record {
namespace {

using protocol::legacy_stream;

/// The null stream is another name for the legacy default stream.
StreamHandle canonical(StreamHandle stream) { return std::max(stream, legacy_stream); }

void merge(VectorClock& into, const VectorClock& other) {
    for (const auto& [stream, end] : other) into[stream] = std::max(into[stream], end);
}

}  // namespace

StreamHandle Streams::create_stream(unsigned flags) {
    has_had_several_ = true;
    const StreamHandle stream{next_handle_++};
    streams_[stream] = {flags};
    return stream;
}

EventHandle Streams::create_event(unsigned flags) {
    const EventHandle event{next_handle_++};
    events_[event] = {flags};
    return event;
}

bool Streams::exists(StreamHandle stream) const {
    return stream <= legacy_stream || stream >= protocol::first_per_thread_stream || streams_.contains(stream);
}

bool Streams::destroy(StreamHandle stream) {
    if (stream < StreamHandle{first_handle} || !exists(stream)) return false;
    // The default stream still comes after what was queued in this one, so it takes over the clock first.
    clock_of(legacy_stream);
    return streams_.erase(stream) != 0;
}

unsigned Streams::flags(StreamHandle stream) const { return streams_.contains(stream) ? streams_.at(stream).flags : 0; }

VectorClock& Streams::clock_of(StreamHandle stream) {
    has_had_several_ |= canonical(stream) != legacy_stream;
    Stream& own = streams_[canonical(stream)];
    const auto is_blocking = [](const Stream& each) { return (each.flags & cudaStreamNonBlocking) == 0; };
    // The default stream and the blocking ones wait for each other.
    if (canonical(stream) == legacy_stream) {
        for (const auto& [handle, other] : streams_)
            if (is_blocking(other)) merge(own.clock, other.clock);
    } else if (is_blocking(own) && streams_.contains(legacy_stream)) {
        merge(own.clock, streams_.at(legacy_stream).clock);
    }
    // Work that the host has waited for races with nothing. Dropping its streams keeps the clocks small.
    std::erase_if(own.clock, [&](const auto& entry) { return !unwaited_.contains(entry.first); });
    return own.clock;
}

VectorClock Streams::device_clock() const {
    VectorClock clock;
    for (const auto& [stream, queued] : unwaited_) clock[stream] = queued.back().call_index + 1;
    return clock;
}

void Streams::add(Work work) {
    work.stream = canonical(work.stream);
    clock_of(work.stream)[work.stream] = work.call_index + 1;
    unwaited_[work.stream].push_back(std::move(work));
}

void Streams::record_event(EventHandle event, StreamHandle stream) {
    Event& recorded = events_.at(event);
    recorded.clock = clock_of(stream);
    if ((recorded.flags & cudaEventDisableTiming) == 0) recorded.time = std::chrono::steady_clock::now();
}

void Streams::wait_for_event(StreamHandle stream, EventHandle event) { merge(clock_of(stream), clock_of(event)); }

std::optional<Streams::TimePoint> Streams::time_of(EventHandle event) const {
    return exists(event) ? events_.at(event).time : std::nullopt;
}

std::vector<Streams::Work> Streams::take_finished(VectorClock clock) {
    std::vector<Work> finished;
    for (auto& [stream, queued] : unwaited_) {
        const auto end = std::ranges::lower_bound(queued, clock[stream], {}, &Work::call_index);
        std::move(queued.begin(), end, std::back_inserter(finished));
        queued.erase(queued.begin(), end);
    }
    std::erase_if(unwaited_, [](const auto& entry) { return entry.second.empty(); });
    std::ranges::sort(finished, {}, &Work::call_index);
    return finished;
}

}  // namespace gridlens::record
