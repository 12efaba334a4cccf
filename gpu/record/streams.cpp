#include "gpu/record/streams.h"

#include <driver_types.h>

#include <algorithm>

namespace gridlens::record {
namespace {

using protocol::Handle;
using protocol::Word;

/// Null and `cudaStreamLegacy` are the same stream. `cudaStreamPerThread` is the one after.
constexpr Word legacy_stream = 1, per_thread_stream = 2;

Word canonical(Word stream) { return std::max(stream, legacy_stream); }

void merge(std::map<Word, std::size_t>& into, const std::map<Word, std::size_t>& more) {
    for (const auto& [stream, end] : more) into[stream] = std::max(into[stream], end);
}

}  // namespace

Word Streams::create(Handle kind, Word flags) {
    queues_[next_handle_] = {kind, flags};
    return next_handle_++;
}

bool Streams::has(Handle kind, Word handle) const {
    if (handle <= per_thread_stream) return kind != Handle::Event;
    return queues_.contains(handle) && queues_.at(handle).kind == kind;
}

bool Streams::destroy(Handle kind, Word handle) {
    if (handle < first_handle || !has(kind, handle)) return false;
    // The default stream still comes after what was queued in it.
    if (kind == Handle::Stream) next_in(legacy_stream);
    return queues_.erase(handle) != 0;
}

Word Streams::flags(Word stream) const { return queues_.contains(stream) ? queues_.at(stream).flags : 0; }

Streams::Past& Streams::next_in(Word stream) {
    Queue& own = queues_.try_emplace(canonical(stream), Queue{Handle::Stream}).first->second;
    const auto blocks = [](const Queue& queue) {
        return queue.kind == Handle::Stream && (queue.flags & cudaStreamNonBlocking) == 0;
    };
    // The default stream and the blocking ones wait for each other.
    if (canonical(stream) == legacy_stream) {
        for (const auto& [handle, other] : queues_)
            if (blocks(other)) merge(own.past, other.past);
    } else if (blocks(own) && queues_.contains(legacy_stream)) {
        merge(own.past, queues_.at(legacy_stream).past);
    }
    std::erase_if(own.past, [&](const auto& entry) { return !unwaited_.contains(entry.first); });
    return own.past;
}

void Streams::add(Launch launch) {
    const Word stream = canonical(launch.stream);
    next_in(stream)[stream] = launch.step + 1;
    unwaited_[stream].push_back(std::move(launch));
}

void Streams::record(Word event, Word stream) {
    Queue& queue = queues_.at(event);
    queue.past = next_in(stream);
    if ((queue.flags & cudaEventDisableTiming) == 0) queue.time = std::chrono::steady_clock::now();
}

void Streams::queue_after(Word stream, Word event) { merge(next_in(stream), queues_.at(event).past); }

std::optional<std::chrono::steady_clock::time_point> Streams::time_of(Word event) const {
    return has(Handle::Event, event) ? queues_.at(event).time : std::nullopt;
}

std::vector<Streams::Launch> Streams::wait(Handle kind, Word handle) {
    Past past = kind == Handle::Stream ? next_in(handle) : kind == Handle::Event ? queues_.at(handle).past : Past();
    std::vector<Launch> over;
    for (auto& [stream, launches] : unwaited_) {
        const auto end = kind == Handle::Device ? launches.end()
                                                : std::ranges::lower_bound(launches, past[stream], {}, &Launch::step);
        std::move(launches.begin(), end, std::back_inserter(over));
        launches.erase(launches.begin(), end);
    }
    std::erase_if(unwaited_, [](const auto& entry) { return entry.second.empty(); });
    std::ranges::sort(over, {}, &Launch::step);
    return over;
}

}  // namespace gridlens::record
