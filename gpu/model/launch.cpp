#include "gpu/model/launch.h"

#include <algorithm>
#include <limits>

namespace gridlens {
namespace {

constexpr Dim3 max_block{1024, 1024, 64};
constexpr Dim3 max_grid{0x7fffffff, 65535, 65535};

std::uint64_t saturating_product(std::uint64_t a, std::uint64_t b) {
    std::uint64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? std::numeric_limits<std::uint64_t>::max() : product;
}

}  // namespace

std::uint64_t Dim3::count() const { return saturating_product(std::uint64_t{x} * y, z); }

std::uint64_t Dim3::flatten(Index3 index) const { return (std::uint64_t{index.z} * y + index.y) * x + index.x; }

Index3 Dim3::unflatten(std::uint64_t flat) const {
    return {static_cast<std::uint32_t>(flat % x), static_cast<std::uint32_t>(flat / x % y),
            static_cast<std::uint32_t>(flat / x / y)};
}

std::string to_string(Dim3 size) {
    std::string text = std::to_string(size.x);
    for (int axis = 1; axis < size.rank(); ++axis) text += 'x' + std::to_string(size[axis]);
    return text;
}

std::uint64_t Launch::threads() const { return saturating_product(grid.count(), block.count()); }

std::uint32_t Launch::warps_per_block() const {
    return static_cast<std::uint32_t>(divide_rounding_up<std::uint64_t>(block.count(), warp_size));
}

ThreadId Launch::id_of(ThreadNumber thread) const {
    return {grid.unflatten(thread / block.count()), block.unflatten(thread % block.count())};
}

ThreadNumber Launch::number_of(ThreadId id) const {
    return static_cast<ThreadNumber>(grid.flatten(id.block) * block.count() + block.flatten(id.thread));
}

std::uint32_t Launch::warp_of(ThreadNumber thread) const { return (thread - block_around(thread).first) / warp_size; }

std::uint32_t Launch::lane_of(ThreadNumber thread) const { return (thread - block_around(thread).first) % warp_size; }

ThreadRange Launch::block_around(ThreadNumber thread) const {
    const auto size = static_cast<std::uint32_t>(block.count());
    return {thread - thread % size, size};
}

ThreadRange Launch::warp_around(ThreadNumber thread) const {
    const ThreadRange whole = block_around(thread);
    const ThreadNumber first = thread - lane_of(thread);
    return {first, std::min(warp_size, whole.first + whole.count - first)};
}

std::optional<BrokenLimit> find_broken_limit(const Launch& launch, const KernelLimits& kernel) {
    for (int axis = 0; axis < 3; ++axis)
        if (launch.block[axis] == 0) return BrokenLimit{LaunchLimit::EmptyBlock, axis};
    const std::uint64_t threads = launch.block.count();
    if (threads > max_block_threads) return BrokenLimit{LaunchLimit::BlockThreads, 0, threads, max_block_threads};
    for (int axis = 0; axis < 3; ++axis) {
        if (launch.block[axis] > max_block[axis])
            return BrokenLimit{LaunchLimit::BlockAxis, axis, launch.block[axis], max_block[axis]};
        if (launch.grid[axis] == 0) return BrokenLimit{LaunchLimit::EmptyGrid, axis};
        if (launch.grid[axis] > max_grid[axis])
            return BrokenLimit{LaunchLimit::GridAxis, axis, launch.grid[axis], max_grid[axis]};
    }
    const std::uint64_t shared = std::uint64_t{kernel.static_shared_bytes} + launch.shared_bytes;
    if ((kernel.opted_shared_bytes ? kernel.static_shared_bytes : shared) > usual_shared_bytes)
        return BrokenLimit{LaunchLimit::SharedBytes, 0, shared, usual_shared_bytes};
    if (kernel.opted_shared_bytes && launch.shared_bytes > *kernel.opted_shared_bytes)
        return BrokenLimit{LaunchLimit::OptedSharedBytes, 0, launch.shared_bytes, *kernel.opted_shared_bytes};
    if (kernel.launch_bounds && threads > *kernel.launch_bounds)
        return BrokenLimit{LaunchLimit::LaunchBounds, 0, threads, *kernel.launch_bounds};
    return std::nullopt;
}

}  // namespace gridlens
