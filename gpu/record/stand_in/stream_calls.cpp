#include "gpu/record/stand_in/link.h"

namespace gridlens::stand_in {

using protocol::Handle;

extern "C" {

cudaError_t cudaDeviceSynchronize() { return ask(Call::Wait, Handle::Device, 0).status; }
cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
    return ask(Call::Create, Handle::Stream, flags).into(stream);
}
cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, cudaStreamDefault); }
cudaError_t cudaStreamDestroy(cudaStream_t stream) { return ask(Call::Destroy, Handle::Stream, stream).status; }
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) { return ask(Call::Flags, stream).into(flags); }
cudaError_t cudaStreamSynchronize(cudaStream_t stream) { return ask(Call::Wait, Handle::Stream, stream).status; }
// Work is over by the time its call returns, so a query succeeds, and the program then knows as much as after a wait.
cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
    return ask(Call::QueueAfterEvent, stream, event).status;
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
    callback(stream, cudaStreamSynchronize(stream), data);
    return accept();
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
    const cudaError_t status = cudaStreamSynchronize(stream);
    if (status == cudaSuccess) function(data);
    return status;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
    return ask(Call::Create, Handle::Event, flags).into(event);
}
cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, cudaEventDefault); }
cudaError_t cudaEventDestroy(cudaEvent_t event) { return ask(Call::Destroy, Handle::Event, event).status; }
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return ask(Call::RecordEvent, event, stream).status;
}
cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned /*flags*/) {
    return cudaEventRecord(event, stream);
}
cudaError_t cudaEventSynchronize(cudaEvent_t event) { return ask(Call::Wait, Handle::Event, event).status; }
cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
    std::int64_t nanoseconds = 0;
    const cudaError_t status = ask(Call::ElapsedTime, start, end).into(&nanoseconds);
    return status == cudaSuccess ? give(milliseconds, static_cast<float>(nanoseconds) / 1e6F) : status;
}

}  // extern "C"
}  // namespace gridlens::stand_in
