#include "gpu/record/stream_server.h"

#include <driver_types.h>

namespace gridlens::record {
namespace {

/// A wait that had nothing to wait for is left out of the transcript.
void synchronize_and_list(RuntimeState& runtime, const VectorClock& clock) {
    if (runtime.synchronize(clock)) runtime.list_call({RuntimeCall::Wait});
}

}  // namespace

Response<protocol::StreamCreate> handle(RuntimeState& runtime, const protocol::StreamCreate& request) {
    return {cudaSuccess, {runtime.streams.create_stream(request.flags)}};
}

Response<protocol::StreamDestroy> handle(RuntimeState& runtime, const protocol::StreamDestroy& request) {
    return {runtime.streams.destroy(request.stream) ? cudaSuccess : cudaErrorInvalidResourceHandle};
}

Response<protocol::StreamGetFlags> handle(RuntimeState& runtime, const protocol::StreamGetFlags& request) {
    if (!runtime.streams.exists(request.stream)) return {cudaErrorInvalidResourceHandle};
    return {cudaSuccess, {runtime.streams.flags(request.stream)}};
}

Response<protocol::StreamWaitEvent> handle(RuntimeState& runtime, const protocol::StreamWaitEvent& request) {
    if (!runtime.streams.exists(request.stream) || !runtime.streams.exists(request.event))
        return {cudaErrorInvalidResourceHandle};
    runtime.streams.wait_for_event(request.stream, request.event);
    return {};
}

Response<protocol::StreamSynchronize> handle(RuntimeState& runtime, const protocol::StreamSynchronize& request) {
    if (!runtime.streams.exists(request.stream)) return {cudaErrorInvalidResourceHandle};
    synchronize_and_list(runtime, runtime.streams.clock_of(request.stream));
    return {};
}

Response<protocol::EventCreate> handle(RuntimeState& runtime, const protocol::EventCreate& request) {
    return {cudaSuccess, {runtime.streams.create_event(request.flags)}};
}

Response<protocol::EventDestroy> handle(RuntimeState& runtime, const protocol::EventDestroy& request) {
    return {runtime.streams.destroy(request.event) ? cudaSuccess : cudaErrorInvalidResourceHandle};
}

Response<protocol::EventRecord> handle(RuntimeState& runtime, const protocol::EventRecord& request) {
    if (!runtime.streams.exists(request.stream) || !runtime.streams.exists(request.event))
        return {cudaErrorInvalidResourceHandle};
    runtime.streams.record_event(request.event, request.stream);
    return {};
}

Response<protocol::EventSynchronize> handle(RuntimeState& runtime, const protocol::EventSynchronize& request) {
    if (!runtime.streams.exists(request.event)) return {cudaErrorInvalidResourceHandle};
    synchronize_and_list(runtime, runtime.streams.clock_of(request.event));
    return {};
}

Response<protocol::EventElapsedTime> handle(RuntimeState& runtime, const protocol::EventElapsedTime& request) {
    const auto start = runtime.streams.time_of(request.start);
    const auto end = runtime.streams.time_of(request.end);
    if (!start || !end) return {cudaErrorInvalidResourceHandle};
    runtime.transcript.asks_event_times = true;
    return {cudaSuccess, {std::chrono::nanoseconds(*end - *start).count()}};
}

Response<protocol::DeviceSynchronize> handle(RuntimeState& runtime, const protocol::DeviceSynchronize& /*request*/) {
    synchronize_and_list(runtime, runtime.streams.device_clock());
    return {};
}

}  // namespace gridlens::record
