// Helper kernels. They reduce a trace in device memory, and hold the card back for the timer.
#include "gpu/device/host_signals.h"
#include "gpu/rules/summaries.h"

using namespace gridlens::rules;

extern "C" __global__ void summarise(SummaryJob job, BufferSummary* total) {
    __shared__ BufferSummary of_block;
    if (threadIdx.x == 0) of_block = {};
    __syncthreads();
    BufferSummary own{};
    const u32 cells = job.elements + 2 * job.margin;
    for (u32 cell = blockIdx.x * blockDim.x + threadIdx.x; cell < cells; cell += gridDim.x * blockDim.x)
        summarise_cell(job, cell, own);
    merge_into(of_block, own);
    __syncthreads();
    if (threadIdx.x == 0) merge_into(*total, of_block);
}

extern "C" __global__ void count_active(const u32* words, u32 count, LaunchTally* tally) {
    u32 bits = 0;
    for (u32 word = blockIdx.x * blockDim.x + threadIdx.x; word < count; word += gridDim.x * blockDim.x)
        bits += __popc(words[word]);
    for (int distance = 16; distance > 0; distance /= 2) bits += __shfl_down_sync(~0U, bits, distance);
    if (threadIdx.x % 32 == 0 && bits != 0) atomicAdd(&tally->active_threads, bits);
}

extern "C" __global__ void mark_touched(const OwnerCell* cells, u32 count, u32* bits) {
    for (u32 cell = blockIdx.x * blockDim.x + threadIdx.x; cell / 32 * 32 < count; cell += gridDim.x * blockDim.x) {
        const u32 word = __ballot_sync(~0U, cell < count && cells[cell].lowest_inverted != 0);
        if (cell % 32 == 0) bits[cell / 32] = word;
    }
}

extern "C" __global__ void add_up_copies(const u64* copies, u32 count, u64 words, u64* total) {
    for (u64 word = blockIdx.x * blockDim.x + threadIdx.x; word < words; word += gridDim.x * blockDim.x) {
        u64 sum = 0;
        for (u32 copy = 0; copy < count; ++copy) sum += copies[copy * words + word];
        total[word] = sum;
    }
}

/// `bounds` holds the start and the end of each range, in ascending order.
extern "C" __global__ void find_ranges_pointed_to(const u64* words, u64 count, const u64* bounds, u32 ranges,
                                                  u32* found) {
    for (u64 index = blockIdx.x * blockDim.x + threadIdx.x; index < count; index += gridDim.x * blockDim.x) {
        const u64 word = words[index];
        u32 low = 0;
        for (u32 high = ranges; high - low > 1;) {
            const u32 middle = (low + high) / 2;
            (bounds[2 * middle] <= word ? low : high) = middle;
        }
        if (word >= bounds[2 * low] && word < bounds[2 * low + 1]) found[low] = 1;
    }
}

/// Spins until the host opens the gate. It gives up after some milliseconds, so that it cannot hang if the driver
/// blocks the host before that.
extern "C" __global__ void wait_for_gate(const gridlens::device::HostSignals* host) {
    const long long start = clock64();
    while (atomic_load(host->gate) == 0 && clock64() - start < 10'000'000) continue;
}
