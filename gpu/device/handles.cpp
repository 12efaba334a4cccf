#include "gpu/device/handles.h"

// Newer headers map this name to a versioned symbol that drivers before 12.8 lack.
#undef cuEventElapsedTime
// NOLINTNEXTLINE(readability-redundant-declaration,readability-identifier-naming)
extern "C" CUresult cuEventElapsedTime(float*, CUevent, CUevent);

namespace gridlens::device {

Event make_event(const std::shared_ptr<Card>& card) {
    card->bind();
    CUevent event = nullptr;
    CUDA_CHECKED(cuEventCreate, &event, CU_EVENT_DEFAULT);
    return {event, [card](CUevent made) {
                if (card->try_bind()) CUDA_FUNCTION(cuEventDestroy)(made);
            }};
}

Stream make_stream(const std::shared_ptr<Card>& card) {
    card->bind();
    CUstream stream = nullptr;
    CUDA_CHECKED(cuStreamCreate, &stream, CU_STREAM_NON_BLOCKING);
    return {stream, [card](CUstream made) {
                if (card->try_bind()) CUDA_FUNCTION(cuStreamDestroy)(made);
            }};
}

std::shared_ptr<std::byte> allocate_pinned(const std::shared_ptr<Card>& card, std::size_t bytes) {
    card->bind();
    void* pages = nullptr;
    CUDA_CHECKED(cuMemHostAlloc, &pages, bytes, 0);
    return {static_cast<std::byte*>(pages), [card](void* allocated) {
                if (card->try_bind()) CUDA_FUNCTION(cuMemFreeHost)(allocated);
            }};
}

double microseconds_between(const Event& start, const Event& end) {
    float milliseconds = 0;
    CUDA_CHECKED(cuEventElapsedTime, &milliseconds, start.get(), end.get());
    return milliseconds * 1e3;
}

}  // namespace gridlens::device
