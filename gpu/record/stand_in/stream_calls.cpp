#include <algorithm>
#include <map>
#include <mutex>

#include "gpu/record/stand_in/graph.h"

namespace gridlens::stand_in {
namespace {

/// A lower number is a greater priority.
constexpr int greatest_priority = -5;

template <class Request>
cudaError_t synchronize(OrderingScope scope, const Request& request) {
    if (const cudaError_t status = refuse_wait_in_capture(scope); status != cudaSuccess) return status;
    await_backlog(scope);
    return send_request(request).status;
}

/// A stream's attributes change no result, but can be read back.
cudaError_t with_attribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                           const std::function<cudaError_t(cudaLaunchAttributeValue&)>& use) {
    static std::mutex mutex;
    static auto* all = new std::map<std::pair<protocol::StreamHandle, cudaLaunchAttributeID>, cudaLaunchAttributeValue>;
    const std::lock_guard<std::mutex> lock(mutex);
    return use((*all)[{handle_of(stream), attribute}]);
}

}  // namespace

/// A callback may rely on all earlier work in its stream having finished, so to gridlens it is a wait for that stream.
Work callback_work(const std::function<void(cudaError_t)>& callback) {
    return [call_stack = capture_call_stack(), callback](protocol::StreamHandle stream) {
        // This request only checks the handle.
        const cudaError_t status = send_request(protocol::StreamGetFlags{stream}).status;
        if (status == cudaSuccess)
            add_to_backlog({stream},
                           [=] { callback(send_request(protocol::StreamSynchronize{stream}, call_stack).status); });
        return status;
    };
}

extern "C" {

cudaError_t cudaDeviceSynchronize() { return synchronize(whole_device, protocol::DeviceSynchronize{}); }
cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
    const auto [status, reply] = send_request(protocol::StreamCreate{flags});
    return set_output_from(status, stream, reply.stream);
}
cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, cudaStreamDefault); }
cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return send_in_order({handle_of(stream)}, protocol::StreamDestroy{handle_of(stream)});
}
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
    const auto [status, reply] = send_request(protocol::StreamGetFlags{handle_of(stream)});
    return set_output_from(status, flags, reply.flags);
}
cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return synchronize({handle_of(stream)}, protocol::StreamSynchronize{handle_of(stream)});
}
// Work that no callback holds up is over by the time its call returns. A query then succeeds, and the program knows as
// much as after a wait.
cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return is_held_up({handle_of(stream)}) ? cudaErrorNotReady : cudaStreamSynchronize(stream);
}
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
    if (capture_event_wait(handle_of(stream), handle_of(event))) return cudaSuccess;
    return send_in_order({handle_of(stream), handle_of(event)},
                         protocol::StreamWaitEvent{handle_of(stream), handle_of(event)});
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
    if (least != nullptr) *least = 0;
    if (greatest != nullptr) *greatest = greatest_priority;
    return succeed_unless_faulted();
}
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
    if (const cudaError_t status = cudaStreamCreateWithFlags(stream, flags); status != cudaSuccess) return status;
    return with_attribute(*stream, cudaLaunchAttributePriority, [&](cudaLaunchAttributeValue& kept) {
        return set_output(&kept.priority, std::clamp(priority, greatest_priority, 0));
    });
}
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
    return with_attribute(stream, cudaLaunchAttributePriority,
                          [&](const cudaLaunchAttributeValue& kept) { return set_output(priority, kept.priority); });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
    return set_output_from(cudaSuccess, id, handle_of(stream));
}
#if CUDART_VERSION >= 12080
cudaError_t cudaStreamGetDevice(cudaStream_t, int* device) { return set_output(device, 0); }
#endif
cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   const cudaLaunchAttributeValue* value) {
    return with_attribute(stream, attribute, [&](cudaLaunchAttributeValue& kept) { return set_output(&kept, *value); });
}
cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   cudaLaunchAttributeValue* value) {
    return with_attribute(stream, attribute,
                          [&](const cudaLaunchAttributeValue& kept) { return set_output(value, kept); });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data, unsigned /*flags*/) {
    return capture_or_queue(handle_of(stream),
                            callback_work([=](cudaError_t status) { callback(stream, status, data); }));
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
    return capture_or_queue(handle_of(stream), callback_work([=](cudaError_t status) {
                                if (status == cudaSuccess) function(data);
                            }));
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
    const auto [status, reply] = send_request(protocol::EventCreate{flags});
    return set_output_from(status, event, reply.event);
}
cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, cudaEventDefault); }
cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return send_in_order({{}, handle_of(event)}, protocol::EventDestroy{handle_of(event)});
}
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    if (capture_event_record(handle_of(event), handle_of(stream))) return cudaSuccess;
    return send_in_order({handle_of(stream), handle_of(event)},
                         protocol::EventRecord{handle_of(event), handle_of(stream)});
}
cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned /*flags*/) {
    return cudaEventRecord(event, stream);
}
cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return synchronize({{}, handle_of(event)}, protocol::EventSynchronize{handle_of(event)});
}
cudaError_t cudaEventQuery(cudaEvent_t event) {
    return is_held_up({{}, handle_of(event)}) ? cudaErrorNotReady : cudaEventSynchronize(event);
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
    const auto [status, reply] = send_request(protocol::EventElapsedTime{handle_of(start), handle_of(end)});
    return set_output_from(status, milliseconds, static_cast<float>(reply.nanoseconds) / 1e6F);
}

}  // extern "C"
}  // namespace gridlens::stand_in
