#include "gpu/record/device_profile.h"

#include <driver_types.h>

#include <algorithm>
#include <climits>

#include "gpu/analysis/occupancy.h"
#include "gpu/device/card.h"
#include "gpu/platform/memory.h"

namespace gridlens::record {
namespace {

constexpr int kib = 1024;

CardInfo cpu_engine_info() {
    constexpr int multiprocessors = 16;
    return {"gridlens CPU engine", 0, 0, multiprocessors, SIZE_MAX, std::size_t{2048} * kib, {}};
}

/// The attributes that gridlens decides even if there is a card, because they follow from the architecture that the
/// program is compiled for or from what the stand-in supports.
std::optional<int> engine_attribute(int which, const SmLimits& sm) {
    switch (which) {
    case cudaDevAttrComputeCapabilityMajor: return sm.architecture / 10;
    case cudaDevAttrComputeCapabilityMinor: return sm.architecture % 10;
    case cudaDevAttrMaxThreadsPerMultiProcessor: return sm.threads;
    case cudaDevAttrMaxBlocksPerMultiprocessor: {
        const std::optional<Occupancy> occupancy = find_occupancy(sm, {}, {});
        return occupancy ? occupancy->allowed[static_cast<int>(SmResource::Blocks)] : std::nullopt;
    }
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor: return sm.shared_bytes;
    case cudaDevAttrReservedSharedMemoryPerBlock: return sm.reserved_shared_bytes;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin: return sm.most_block_shared_bytes();
    case cudaDevAttrCooperativeLaunch:
    case cudaDevAttrManagedMemory:
    case cudaDevAttrConcurrentManagedAccess:
    case cudaDevAttrCanMapHostMemory:
    case cudaDevAttrHostRegisterSupported:
    case cudaDevAttrStreamPrioritiesSupported:
    case cudaDevAttrMemoryPoolsSupported:
    case cudaDevAttrUnifiedAddressing: return 1;
    case cudaDevAttrPageableMemoryAccess:
    case cudaDevAttrCanUseHostPointerForRegisteredMem: return 0;
    default: return std::nullopt;
    }
}

}  // namespace

DeviceProfile::DeviceProfile(const EngineStatus& status, const SmLimits& sm, std::size_t most_memory)
    : card_(status.card), info_(card_ ? card_->info() : cpu_engine_info()) {
    info_.architecture = sm.architecture;
    info_.sm = sm;
    // With either engine, device memory is kept in the host's between launches.
    const std::size_t host_bytes = platform::installed_memory();
    info_.memory_bytes = std::min({info_.memory_bytes, host_bytes / 2, most_memory});
}

std::optional<int> DeviceProfile::attribute(int which) const {
    if (const std::optional<int> own = engine_attribute(which, info_.sm)) return own;
    if (card_) return card_->attribute(which);
    switch (which) {
    case cudaDevAttrMaxThreadsPerBlock:
    case cudaDevAttrMaxBlockDimX:
    case cudaDevAttrMaxBlockDimY: return 1024;
    case cudaDevAttrMaxBlockDimZ: return 64;
    case cudaDevAttrMaxGridDimX:
    case cudaDevAttrMaxPitch: return INT_MAX;
    case cudaDevAttrMaxGridDimY:
    case cudaDevAttrMaxGridDimZ: return 65535;
    case cudaDevAttrMaxSharedMemoryPerBlock: return 48 * kib;
    case cudaDevAttrTotalConstantMemory: return 64 * kib;
    case cudaDevAttrWarpSize:
    case cudaDevAttrTexturePitchAlignment: return 32;
    case cudaDevAttrTextureAlignment: return 512;
    case cudaDevAttrMaxTexture1DWidth:
    case cudaDevAttrMaxTexture2DWidth: return 128 * kib;
    case cudaDevAttrMaxTexture2DHeight: return 64 * kib;
    case cudaDevAttrMaxTexture3DWidth:
    case cudaDevAttrMaxTexture3DHeight:
    case cudaDevAttrMaxTexture3DDepth: return 16 * kib;
    case cudaDevAttrMaxRegistersPerBlock:
    case cudaDevAttrMaxRegistersPerMultiprocessor: return info_.sm.registers;
    // The engine's `clock()` counts nanoseconds.
    case cudaDevAttrClockRate:
    case cudaDevAttrMemoryClockRate: return 1'000'000;
    case cudaDevAttrGlobalMemoryBusWidth: return 128;
    case cudaDevAttrMultiProcessorCount: return info_.multiprocessors;
    case cudaDevAttrL2CacheSize: return static_cast<int>(info_.cache_bytes);
    case cudaDevAttrMaxPersistingL2CacheSize: return info_.architecture >= 80 ? 1024 * kib : 0;
    case cudaDevAttrMaxAccessPolicyWindowSize: return info_.architecture >= 80 ? 128 * kib * kib : 0;
    case cudaDevAttrAsyncEngineCount: return 2;
    case cudaDevAttrGpuOverlap:
    case cudaDevAttrConcurrentKernels:
    case cudaDevAttrGlobalL1CacheSupported:
    case cudaDevAttrLocalL1CacheSupported: return 1;
    default: return which > 0 && which < cudaDevAttrMax ? std::optional(0) : std::nullopt;
    }
}

}  // namespace gridlens::record
