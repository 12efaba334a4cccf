#include "gpu/replay/corner_blocks.h"

#include <algorithm>

#include "gpu/model/host_storage.h"
#include "gpu/replay/exact_integers.h"

namespace gridlens::replay {
namespace {

class CornerWatcher : public emulator::Observer {
public:
    struct OutOfSteps : std::exception {};

    CornerWatcher(const BoundLaunch& bound, const Kernel& kernel, Index3 block, std::uint64_t most_instructions,
                  CornerCheck& found)
        : bound_(bound),
          kernel_(kernel),
          block_(block),
          instructions_left_(most_instructions),
          found_(found),
          regions_(bound.regions(kernel)) {
        for (std::size_t index = 0; const Buffer& buffer : bound.arguments.buffers) {
            const std::uint64_t bytes = buffer.shape.count() * buffer.type.bytes;
            regions_[kernel.buffer_region(index++)].bytes = bytes;
            can_overflow_ |= bytes > INT32_MAX;
        }
    }

    void before(const emulator::ExecutionPoint& point) override {
        if (instructions_left_-- == 0) throw OutOfSteps();
        if (can_overflow_) integers_.follow(point);
        if (point.access == nullptr) return;
        emulator::for_each_lane(point.lanes, [&](std::uint32_t lane) {
            if (point.passes_guard(lane)) check(point, lane);
        });
    }

private:
    void check(const emulator::ExecutionPoint& point, std::uint32_t lane) {
        const auto [index, offset] = point.target(lane);
        // A pointer that was loaded from a buffer is null here, which is no fault of the kernel's.
        if (index == rules::wild_region || index == rules::local_region) return;
        const KernelVariable& region = regions_[index];
        const std::int64_t bytes = point.access_info().bytes();
        const std::int64_t size = region.type.bytes;
        if (const std::size_t buffer = index - std::size_t{kernel_.buffer_region(0)}; buffer < found_.reach.size())
            found_.reach[buffer] = std::max(found_.reach[buffer], (offset + bytes + size - 1) / size);
        const auto is_inside = [&](std::int64_t start) {
            return start >= 0 && static_cast<std::uint64_t>(start + bytes) <= region.bytes;
        };
        const ptx::Operand& base = point.instruction().operands[point.access->operand].items[0];
        const ExactIntegers::Wrapped* wrapped =
            region.memory == MemoryKind::Buffer ? integers_.find(point, base, lane) : nullptr;
        const auto meant = static_cast<std::int64_t>(
            wrapped != nullptr ? wrapped->exact - point.register_bits(base.value, lane) + offset : offset);
        const bool has_overflowed = meant != offset && is_inside(meant);
        if (!has_overflowed && is_inside(offset)) return;
        const bool writes = point.access_info().access() != rules::Load;
        if (std::ranges::any_of(found_.faults, [&](const CornerFault& known) {
                return known.buffer == region.name && known.writes == writes;
            }))
            return;
        CornerFault& fault = found_.faults.emplace_back(
            CornerFault{region.name,
                        {block_, bound_.scenario.launch.block.unflatten(point.thread(lane).number)},
                        rules::element_holding(offset, size),
                        region.bytes / size,
                        writes,
                        kernel_.sites[point.site()]});
        if (!has_overflowed) return;
        fault.meant = meant / size;
        fault.overflowed_at = kernel_.sites[wrapped->site];
    }

    const BoundLaunch& bound_;
    const Kernel& kernel_;
    Index3 block_;
    std::uint64_t instructions_left_;
    CornerCheck& found_;
    std::vector<KernelVariable> regions_;
    bool can_overflow_ = false;
    ExactIntegers integers_;
};

std::vector<Index3> corners_of(Dim3 grid) {
    std::vector<Index3> corners{{}};
    for (int axis = 0; axis < 3; ++axis)
        for (std::size_t index = 0, count = grid[axis] > 1 ? corners.size() : 0; index < count; ++index) {
            Index3 opposite = corners[index];
            opposite[axis] = grid[axis] - 1;
            corners.push_back(opposite);
        }
    return corners;
}

}  // namespace

CornerCheck check_corner_blocks(const BoundLaunch& bound, const std::shared_ptr<const Kernel>& build,
                                std::uint64_t most_instructions_per_block, const std::stop_token& stop) {
    // To the engine every buffer is empty, so it skips every access.
    Arguments empty = bound.arguments;
    for (Buffer& buffer : empty.buffers) buffer = {buffer.name, buffer.type, {}, buffer.is_const, storage_of({})};
    CornerCheck found;
    found.reach.resize(empty.buffers.size());
    for (const Index3 block : corners_of(bound.scenario.launch.grid)) {
        ++found.blocks;
        CornerWatcher watcher(bound, *build, block, most_instructions_per_block, found);
        try {
            found.is_complete &=
                emulator::replay_block(build, bound.scenario.launch, empty, block, watcher, {.stall_limit = {}}, stop);
        } catch (const CornerWatcher::OutOfSteps&) {
            found.is_complete = false;
        }
    }
    return found;
}

}  // namespace gridlens::replay
