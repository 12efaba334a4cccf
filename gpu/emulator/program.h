#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "gpu/model/data_type.h"
#include "gpu/model/launch.h"
#include "gpu/trace/state.h"

namespace gridlens {
struct Kernel;
}

namespace gridlens::emulator {

/// A bit per lane.
using Mask = std::uint32_t;
constexpr Mask all_lanes = ~Mask{0};

template <class T>
using PerLane = std::array<T, warp_size>;

template <class Visit>
void for_each_lane(Mask mask, Visit visit) {
    for (; mask != 0; mask &= mask - 1) visit(static_cast<std::uint32_t>(std::countr_zero(mask)));
}

constexpr PerLane<Mask> lane_bits = [] {
    PerLane<Mask> bits{};
    for (std::uint32_t lane = 0; lane < warp_size; ++lane) bits[lane] = Mask{1} << lane;
    return bits;
}();

/// Tests all 32, so that the loop vectorises.
template <class Test>
Mask lanes_where(Test test) {
    Mask mask = 0;
    for (std::uint32_t lane = 0; lane < warp_size; ++lane)
        mask |= lane_bits[lane] & (0U - static_cast<Mask>(test(lane)));
    return mask;
}

enum class Bank : std::uint8_t { Frame, Constants, Special };

/// One value for each of a warp's lanes, side by side: 8 bytes each if wide, or else 4. Predicates are 0 or 1.
struct Slot {
    std::uint32_t offset = 0;
    Bank bank = Bank::Frame;
    bool wide = false;
};

/// The layout of `Bank::Special`.
struct SpecialRegisters {
    std::array<PerLane<std::uint32_t>, 3> tid, ntid, ctaid, nctaid;
    PerLane<std::uint32_t> laneid, warpid;
};

/// What lanes leave for each other when they meet in a warp-level or block-level sync.
struct Exchange {
    enum Kind : std::uint32_t { Wait, Shuffle, Ballot, Match, Reduce };
    PerLane<std::uint32_t> kind, source_lane;
    PerLane<std::uint32_t> members;  ///< At a block barrier, its number instead.
    PerLane<std::uint64_t> value;
    PerLane<std::uint32_t> result, present;
    /// For a reduction: how two values combine.
    PerLane<std::uint32_t (*)(std::uint32_t, std::uint32_t)> combine;
    std::uint32_t barrier_votes = 0, barrier_threads = 0;
};

struct Program;
class Observer;
struct CoreState;

/// All that an operation can reach.
struct Context {
    const Program* program = nullptr;
    std::array<std::byte*, 3> banks{};
    const rules::Setup* setup = nullptr;
    const std::vector<Bytes>* parameters = nullptr;
    const rules::Frame* frame = nullptr;
    CoreState* core = nullptr;
    Mask marked_active = 0;
    PerLane<rules::Thread> threads{};
    Exchange exchange{};

    template <class T>
    [[nodiscard]] T* lanes(Slot slot) const {
        return reinterpret_cast<T*>(banks[static_cast<int>(slot.bank)] + slot.offset);
    }
};

struct Op;
using Handler = void (*)(const Op&, Context&, Mask);

/// What the warp does after an operation's handler, if it has one.
enum class Flow : std::uint8_t { Next, Branch, BackwardBranch, Call, Return, Exit, BlockBarrier, WarpSync };

struct Op {
    Handler run = nullptr;
    std::array<Slot, 5> slots{};  ///< For arithmetic: the result, then the inputs.
    Slot guard{};
    bool guarded = false, guard_negated = false;
    bool in_waiting_loop = false;
    Flow flow = Flow::Next;
    std::uint8_t width = 1;  ///< Of a vector access.
    std::uint32_t site = 0;
    std::uint32_t index = 0;  ///< A branch's target, a call, a parameter or a mode, by the handler.
    std::int64_t offset = 0;
    Handler inner = nullptr;  ///< What `run` wraps, to change the rounding.
};

/// A `.param` variable: `stride` bytes per lane in the frame.
struct ParameterSlot {
    std::uint32_t offset = 0, stride = 0;
};

struct CallSite {
    std::size_t routine = 0;
    std::vector<ParameterSlot> results, arguments;
};

struct Routine {
    std::vector<Op> ops;
    std::vector<Slot> registers;  ///< As `ptx::Function::registers`.
    std::vector<CallSite> calls;
    std::vector<ParameterSlot> results, parameters;
    Bytes constants;
    std::uint32_t register_bytes = 0;
    std::uint32_t frame_bytes = 0;
    std::uint32_t local_bytes = 0;  ///< Per lane: `frame_bytes`, padded for alignment.
};

/// A kernel decoded once, for any launch. The entry is routine 0.
struct Program {
    std::vector<Routine> routines;
    bool can_spin = false;
    // Only for a replay.
    const Kernel* kernel = nullptr;
    Observer* observer = nullptr;
};

}  // namespace gridlens::emulator
