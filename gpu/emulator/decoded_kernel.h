#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "gpu/model/data_type.h"
#include "gpu/model/launch.h"
#include "gpu/rules/state.h"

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

/// `visit` should capture copies, which stay in registers although each write could change anything.
template <class Visit>
void for_each_lane_unrolled(Mask mask, Visit visit) {
    if (mask != all_lanes) return for_each_lane(mask, visit);
#pragma GCC unroll 32
    for (std::uint32_t lane = 0; lane < warp_size; ++lane) visit(lane);
}

constexpr PerLane<Mask> lane_bits = [] {
    PerLane<Mask> bits{};
    for (std::uint32_t lane = 0; lane < warp_size; ++lane) bits[lane] = Mask{1} << lane;
    return bits;
}();

/// The mask of the lanes that pass `test`. All 32 are tested, so that the loop vectorises.
template <class Test>
Mask lanes_where(Test test) {
    Mask mask = 0;
    for (std::uint32_t lane = 0; lane < warp_size; ++lane)
        mask |= lane_bits[lane] & (0U - static_cast<Mask>(test(lane)));
    return mask;
}

/// Where a slot lies: in the running call's registers, in the function's constants, or in `SpecialRegisters`.
enum class RegisterBank : std::uint8_t { Frame, Constants, Special };

/// The location of an operand: an array with one value for each of a warp's lanes, at a byte offset in a bank. A value
/// takes 8 bytes if `wide`, and otherwise 4. Predicates are 0 or 1.
struct Slot {
    std::uint32_t offset = 0;
    RegisterBank bank = RegisterBank::Frame;
    bool wide = false;
};

/// The layout of `RegisterBank::Special`.
struct SpecialRegisters {
    std::array<PerLane<std::uint32_t>, 3> tid, ntid, ctaid, nctaid;
    PerLane<std::uint32_t> laneid, warpid, dynamic_smem_size;
};

/// The values that lanes pass to each other in a shuffle, vote or barrier. See `sync_ops.cpp`.
struct LaneExchange {
    enum Kind : std::uint32_t { Wait, Shuffle, Ballot, Match, Reduce };
    PerLane<std::uint32_t> kind, source_lane;
    PerLane<std::uint32_t> members;  ///< Each lane's member mask, or at a block barrier the barrier's number.
    PerLane<std::uint64_t> value;
    PerLane<std::uint32_t> result, present;
    /// For a reduction: how two values combine.
    PerLane<std::uint32_t (*)(std::uint32_t, std::uint32_t)> combine;
    Mask barrier_voters = 0;  ///< The lanes whose vote at the latest block barrier was true.
    std::uint32_t barrier_votes = 0, barrier_threads = 0;
};

struct DecodedKernel;
class Observer;
struct CoreState;

/// The state of a warp that handlers can read and change.
struct WarpContext {
    const DecodedKernel* kernel_code = nullptr;
    std::array<std::byte*, 3> banks{};
    const rules::TraceSetup* setup = nullptr;
    const std::vector<Bytes>* parameters = nullptr;
    const rules::StackFrame* frame = nullptr;
    CoreState* core = nullptr;
    Mask marked_active = 0;
    bool has_synced_lanes = false;  ///< Whether it has ever passed a `__syncwarp`.
    PerLane<rules::ThreadState> threads{};
    LaneExchange exchange{};

    template <class T>
    [[nodiscard]] T* lanes(Slot slot) const {
        return reinterpret_cast<T*>(banks[static_cast<int>(slot.bank)] + slot.offset);
    }
};

struct Op;
using Handler = void (*)(const Op&, WarpContext&, Mask);

/// What the warp does after an operation's handler, if it has one.
enum class Flow : std::uint8_t { Next, Branch, BackwardBranch, Call, Return, Exit, BlockBarrier, WarpSync, Sleep };

/// One step of the interpreter. A PTX instruction becomes one or more of these.
struct Op {
    Handler run = nullptr;
    std::array<Slot, 5> slots{};  ///< For arithmetic: the result, then the inputs.
    Slot guard{};
    bool guarded = false, guard_negated = false;
    bool in_waiting_loop = false;
    bool starts_instruction = false;  ///< Only marked in a replay.
    Flow flow = Flow::Next;
    std::uint8_t width = 1;  ///< The number of parts of a vector access.
    std::uint32_t site = 0;
    /// Depends on the operation: a branch target, a call, a parameter, a mode or `AccessInfo::bits`.
    std::uint32_t index = 0;
    std::int64_t offset = 0;
    Handler inner = nullptr;  ///< The handler that `run` calls under another rounding mode.
};

/// A `.param` variable: `stride` bytes per lane in the frame.
struct ParameterSlot {
    std::uint32_t offset = 0, stride = 0;
};

struct CallSite {
    std::size_t function = 0;
    std::vector<ParameterSlot> results, arguments;
};

struct DecodedFunction {
    std::vector<Op> ops;
    std::vector<Slot> registers;  ///< Indexed like `ptx::Function::registers`.
    std::vector<CallSite> calls;
    std::vector<ParameterSlot> results, parameters;
    Bytes constants;
    std::uint32_t register_bytes = 0;
    std::uint32_t frame_bytes = 0;
    std::uint32_t local_bytes = 0;  ///< Per lane: `frame_bytes`, padded for alignment.
};

/// A kernel decoded once, for any launch. The entry is function 0.
struct DecodedKernel {
    std::vector<DecodedFunction> functions;
    bool can_spin = false;
    // These two are used only in a replay (`observer.h`).
    const Kernel* kernel = nullptr;
    Observer* observer = nullptr;
};

}  // namespace gridlens::emulator
