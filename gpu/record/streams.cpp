#include "gpu/record/streams.h"

#include <driver_types.h>

#include <algorithm>

namespace gridlens::record {
namespace {

using protocol::Handle;

using protocol::legacy_stream;

Word canonical(Word stream) { return std::max(stream, legacy_stream); }

void merge(std::map<Word, std::size_t>& into, const std::map<Word, std::size_t>& more) {
    for (const auto& [stream, end] : more) into[stream] = std::max(into[stream], end);
}

}  // namespace

Word Streams::create(Handle kind, Word flags) {
    has_had_several_ |= kind == Handle::Stream;
    queues_[next_handle_] = {kind, flags};
    return next_handle_++;
}

bool Streams::has(Handle kind, Word handle) const {
    if (handle <= legacy_stream || handle >= protocol::first_per_thread_stream) return kind != Handle::Event;
    return queues_.contains(handle) && queues_.at(handle).kind == kind;
}

bool Streams::destroy(Handle kind, Word handle) {
    if (handle < first_handle || !has(kind, handle)) return false;
    // The default stream still comes after what was queued in it.
    if (kind == Handle::Stream) next_in(legacy_stream);
    return queues_.erase(handle) != 0;
}

Word Streams::flags(Word stream) const { return queues_.contains(stream) ? queues_.at(stream).flags : 0; }

Past& Streams::next_in(Word stream) {
    has_had_several_ |= canonical(stream) != legacy_stream;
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

void Streams::add(Work work) {
    work.stream = canonical(work.stream);
    next_in(work.stream)[work.stream] = work.step + 1;
    unwaited_[work.stream].push_back(std::move(work));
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

std::vector<Streams::Work> Streams::wait(Handle kind, Word handle) {
    Past past = kind == Handle::Stream ? next_in(handle) : kind == Handle::Event ? queues_.at(handle).past : Past();
    std::vector<Work> over;
    for (auto& [stream, queued] : unwaited_) {
        const auto end =
            kind == Handle::Device ? queued.end() : std::ranges::lower_bound(queued, past[stream], {}, &Work::step);
        std::move(queued.begin(), end, std::back_inserter(over));
        queued.erase(queued.begin(), end);
    }
    std::erase_if(unwaited_, [](const auto& entry) { return entry.second.empty(); });
    std::ranges::sort(over, {}, &Work::step);
    return over;
}

}  // namespace gridlens::record
