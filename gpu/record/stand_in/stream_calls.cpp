#include "gpu/record/stand_in/link.h"

#include "gpu/record/stand_in/backlog.h"

namespace gridlens::stand_in {

using protocol::Handle;

namespace {

cudaError_t wait_for(Handle kind, Word handle, Queue queue) {
    await_backlog(queue);
    return ask(Call::Wait, kind, handle).status;
}

/// A callback sees all that came before it in its stream as finished.
cudaError_t queue_callback(cudaStream_t stream, const std::function<void(cudaError_t)>& callback) {
    if (const cudaError_t status = ask(Call::Flags, stream).status; status != cudaSuccess) return status;
    add_to_backlog({word(stream)}, [handle = word(stream), callers = find_callers(), callback] {
        callback(send(Call::Wait, {word(Handle::Stream), handle}, callers).status);
    });
    return cudaSuccess;
}

}  // namespace

extern "C" {

cudaError_t cudaDeviceSynchronize() { return wait_for(Handle::Device, 0, whole_device); }
cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
    return ask(Call::Create, Handle::Stream, flags).into(stream);
}
cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, cudaStreamDefault); }
cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return send_in_order({word(stream)}, Call::Destroy, {word(Handle::Stream), word(stream)});
}
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) { return ask(Call::Flags, stream).into(flags); }
cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return wait_for(Handle::Stream, word(stream), {word(stream)});
}
// Work that no callback holds up is over by the time its call returns. A query then succeeds, and the program knows as
// much as after a wait.
cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return is_held_up({word(stream)}) ? cudaErrorNotReady : cudaStreamSynchronize(stream);
}
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
    return send_in_order({word(stream), word(event)}, Call::QueueAfterEvent, {word(stream), word(event)});
}

// There is one priority, as on a card that has none.
cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
    for (int* priority : {least, greatest})
        if (priority != nullptr) *priority = 0;
    return accept();
}
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int /*priority*/) {
    return cudaStreamCreateWithFlags(stream, flags);
}
cudaError_t cudaStreamGetPriority(cudaStream_t, int* priority) { return give(priority, 0); }

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data, unsigned /*flags*/) {
    return queue_callback(stream, [=](cudaError_t status) { callback(stream, status, data); });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
    return queue_callback(stream, [=](cudaError_t status) {
        if (status == cudaSuccess) function(data);
    });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
    return ask(Call::Create, Handle::Event, flags).into(event);
}
cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, cudaEventDefault); }
cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return send_in_order({0, word(event)}, Call::Destroy, {word(Handle::Event), word(event)});
}
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return send_in_order({word(stream), word(event)}, Call::RecordEvent, {word(event), word(stream)});
}
cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned /*flags*/) {
    return cudaEventRecord(event, stream);
}
cudaError_t cudaEventSynchronize(cudaEvent_t event) { return wait_for(Handle::Event, word(event), {0, word(event)}); }
cudaError_t cudaEventQuery(cudaEvent_t event) {
    return is_held_up({0, word(event)}) ? cudaErrorNotReady : cudaEventSynchronize(event);
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
    std::int64_t nanoseconds = 0;
    const cudaError_t status = ask(Call::ElapsedTime, start, end).into(&nanoseconds);
    return status == cudaSuccess ? give(milliseconds, static_cast<float>(nanoseconds) / 1e6F) : status;
}

}  // extern "C"
}  // namespace gridlens::stand_in
