// Memory pools only make allocating faster. Here all pools are the same one, which holds nothing back.
#include <atomic>

#include "gpu/record/stand_in/connection.h"

namespace gridlens::stand_in {
namespace {

std::atomic<std::uint64_t> release_threshold{0};

cudaError_t give_pool(cudaMemPool_t* pool) {
    return set_output(pool, reinterpret_cast<cudaMemPool_t>(&release_threshold));
}

}  // namespace

extern "C" {

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int /*device*/) { return give_pool(pool); }
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int /*device*/) { return give_pool(pool); }
cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* /*properties*/) { return give_pool(pool); }
cudaError_t cudaDeviceSetMemPool(int /*device*/, cudaMemPool_t /*pool*/) { return succeed_unless_faulted(); }
cudaError_t cudaMemPoolDestroy(cudaMemPool_t /*pool*/) { return succeed_unless_faulted(); }
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t /*pool*/, size_t /*bytes*/) { return succeed_unless_faulted(); }

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t /*pool*/, cudaMemPoolAttr attribute, void* value) {
    if (attribute == cudaMemPoolAttrReleaseThreshold) release_threshold = *static_cast<std::uint64_t*>(value);
    return succeed_unless_faulted();
}
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t /*pool*/, cudaMemPoolAttr attribute, void* value) {
    if (attribute != cudaMemPoolAttrReleaseThreshold) gridlens_unsupported("cudaMemPoolAttr");
    return set_output(static_cast<std::uint64_t*>(value), release_threshold.load());
}

cudaError_t cudaMallocFromPoolAsync(void** address, size_t bytes, cudaMemPool_t /*pool*/, cudaStream_t stream) {
    return cudaMallocAsync(address, bytes, stream);
}

}  // extern "C"
}  // namespace gridlens::stand_in
