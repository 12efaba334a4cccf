#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace gridlens {

constexpr std::uint32_t warp_size = 32;
constexpr int max_block_threads = 1024;

/// A position in a grid, a block or a buffer.
struct Index3 {
    std::uint32_t x = 0, y = 0, z = 0;

    std::uint32_t operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    std::uint32_t& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    bool operator==(const Index3&) const = default;
};

/// The size of a grid, a block or a buffer. x runs fastest.
struct Dim3 {
    std::uint32_t x = 1, y = 1, z = 1;

    std::uint32_t operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    std::uint32_t& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    bool operator==(const Dim3&) const = default;

    /// The product of the three sizes. It saturates instead of overflowing, because illegal shapes are counted too.
    [[nodiscard]] std::uint64_t count() const;
    /// The number of axes, not counting trailing ones of size 1.
    [[nodiscard]] int rank() const { return z != 1 ? 3 : y != 1 ? 2 : 1; }
    [[nodiscard]] bool contains(Index3 index) const { return index.x < x && index.y < y && index.z < z; }
    [[nodiscard]] std::uint64_t flatten(Index3 index) const;
    [[nodiscard]] Index3 unflatten(std::uint64_t flat) const;
};

/// Formats a size as the command line takes it: `1024x768`.
std::string to_string(Dim3 size);

struct ThreadId {
    Index3 block, thread;
    bool operator==(const ThreadId&) const = default;
};

/// A thread's place in the whole launch: its block's flat index times the block size, plus its own flat index.
using ThreadNumber = std::uint32_t;

struct ThreadRange {
    ThreadNumber first = 0;
    std::uint32_t count = 0;

    [[nodiscard]] bool contains(ThreadNumber thread) const { return thread - first < count; }
    bool operator==(const ThreadRange&) const = default;
};

struct Launch {
    Dim3 grid, block;
    std::uint32_t shared_bytes = 0;

    bool operator==(const Launch&) const = default;

    [[nodiscard]] std::uint64_t threads() const;
    [[nodiscard]] std::uint32_t warps_per_block() const;
    [[nodiscard]] bool contains(ThreadId id) const { return grid.contains(id.block) && block.contains(id.thread); }
    [[nodiscard]] ThreadId id_of(ThreadNumber thread) const;
    [[nodiscard]] ThreadNumber number_of(ThreadId id) const;
    [[nodiscard]] std::uint32_t warp_of(ThreadNumber thread) const;
    [[nodiscard]] std::uint32_t lane_of(ThreadNumber thread) const;
    [[nodiscard]] ThreadRange block_around(ThreadNumber thread) const;
    [[nodiscard]] ThreadRange warp_around(ThreadNumber thread) const;
};

template <class T>
constexpr T divide_rounding_up(T value, T divisor) {
    return value / divisor + (value % divisor != 0 ? 1 : 0);
}

template <class T>
constexpr T round_up(T value, T multiple) {
    return divide_rounding_up(value, multiple) * multiple;
}

/// The shared memory that a block can have unless its kernel opts in to more.
constexpr std::uint32_t usual_shared_bytes = 48 * 1024;
/// The size of a thread's call stack unless the program sets `cudaLimitStackSize`.
constexpr std::uint32_t usual_stack_bytes = 1024;

enum class LaunchLimit {
    EmptyBlock,
    EmptyGrid,
    BlockThreads,
    BlockAxis,
    GridAxis,
    SharedBytes,
    OptedSharedBytes,
    LaunchBounds,
    Registers,
    CooperativeBlocks
};

struct BrokenLimit {
    LaunchLimit limit{};
    int axis = 0;
    std::uint64_t value = 0, maximum = 0;
    std::uint32_t registers = 0;  ///< Per thread. Only for `LaunchLimit::Registers`.
};

/// What one kernel adds to the limits that hold for every launch.
struct KernelLimits {
    std::uint32_t static_shared_bytes = 0;
    std::optional<std::uint64_t> launch_bounds;
    /// The dynamic shared memory that the program has opted in to, in place of the usual limit.
    std::optional<std::uint64_t> opted_shared_bytes{};
};

std::optional<BrokenLimit> find_broken_limit(const Launch& launch, const KernelLimits& kernel = {});

}  // namespace gridlens
