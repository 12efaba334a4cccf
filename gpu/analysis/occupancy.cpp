#include "gpu/analysis/occupancy.h"

#include <cuda_occupancy.h>

#include <algorithm>

namespace gridlens {
namespace {

// The calculator's fields for barriers were added during CUDA 12, so they may be missing.
template <class Attributes>
void set_barriers(Attributes& attributes, int barriers) {
    if constexpr (requires { attributes.numBlockBarriers; }) attributes.numBlockBarriers = barriers;
}

template <class Result>
int blocks_by_barriers(const Result& result) {
    if constexpr (requires { result.blockLimitBarriers; }) return result.blockLimitBarriers;
    return INT_MAX;
}

}  // namespace

SmResource Occupancy::limit() const {
    const auto* found = std::ranges::find_if(sm_resources, [&](SmResource each) { return is_limited_by(each); });
    return found != sm_resources.end() ? *found : SmResource::Registers;
}

std::optional<Occupancy> find_occupancy(const SmLimits& sm, const KernelResources& resources, const Launch& launch) {
    cudaOccDeviceProp device;
    device.computeMajor = sm.architecture / 10;
    device.computeMinor = sm.architecture % 10;
    device.maxThreadsPerBlock = max_block_threads;
    device.maxThreadsPerMultiprocessor = sm.threads;
    device.regsPerBlock = device.regsPerMultiprocessor = sm.registers;
    device.warpSize = warp_size;
    device.sharedMemPerBlock = usual_shared_bytes;
    device.sharedMemPerMultiprocessor = sm.shared_bytes;
    device.sharedMemPerBlockOptin = sm.most_block_shared_bytes();
    device.reservedSharedMemPerBlock = sm.reserved_shared_bytes;
    device.numSms = 1;
    cudaOccFuncAttributes kernel;
    kernel.maxThreadsPerBlock = max_block_threads;
    kernel.numRegs = static_cast<int>(resources.registers);
    kernel.sharedSizeBytes = resources.shared_bytes;
    if (resources.shared_bytes + launch.shared_bytes > usual_shared_bytes) {
        kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
        kernel.maxDynamicSharedSizeBytes = sm.most_block_shared_bytes() - resources.shared_bytes;
    }
    set_barriers(kernel, static_cast<int>(resources.barriers));
    const cudaOccDeviceState state;
    cudaOccResult result{};
    const auto threads = static_cast<std::uint32_t>(launch.block.count());
    if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state, static_cast<int>(threads),
                                                launch.shared_bytes) != CUDA_OCC_SUCCESS)
        return std::nullopt;

    const auto limit = [](int blocks, bool is_used) {
        return is_used && blocks != INT_MAX ? std::optional<std::uint32_t>(blocks) : std::nullopt;
    };
    return Occupancy{
        sm,
        static_cast<std::uint32_t>(result.activeBlocksPerMultiprocessor),
        threads,
        {limit(result.blockLimitWarps, true), limit(result.blockLimitBlocks, true), limit(result.blockLimitRegs, true),
         limit(result.blockLimitSharedMem, resources.shared_bytes + launch.shared_bytes != 0),
         limit(blocks_by_barriers(result), resources.barriers > 1)},
        static_cast<std::uint32_t>(result.allocatedRegistersPerBlock),
        static_cast<std::uint32_t>(result.allocatedSharedMemPerBlock)};
}

std::string_view name_of(SmResource resource) {
    constexpr std::array names{"warps", "blocks", "registers", "shared-memory", "barriers"};
    return names[static_cast<int>(resource)];
}

}  // namespace gridlens
