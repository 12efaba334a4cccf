#include "gpu/emulator/decoder.h"

#include <algorithm>
#include <chrono>
#include <cstring>

#include "gpu/emulator/instruction_forms.h"
#include "gpu/emulator/lanewise.h"
#include "gpu/emulator/observer.h"
#include "gpu/ptx/control_flow.h"
#include "gpu/ptx/declaration_parser.h"
#include "gpu/rules/traffic.h"

namespace gridlens::emulator {
namespace {

using ptx::Operand;

bool is_wide(ptx::Type type) { return type.bytes == 8; }

void read_frame_address(const Op& op, WarpContext& context, Mask /*mask*/) {
    const u64 address = rules::frame_address(context.frame->depth);
    std::fill_n(context.lanes<u64>(op.slots[0]), warp_size, address);
}

void read_clock(const Op& op, WarpContext& context, Mask /*mask*/) {
    const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
    std::fill_n(context.lanes<u64>(op.slots[0]), warp_size, now.count());
}

void show_to_observer(const Op& op, WarpContext& context, Mask mask) {
    ExecutionPoint point(context, *context.kernel_code->kernel, static_cast<std::size_t>(op.offset), op.index, mask);
    const std::vector<MemoryAccess>& accesses = point.function.accesses[point.at];
    if (accesses.empty()) context.kernel_code->observer->before(point);
    for (const MemoryAccess& access : accesses) {
        point.access = &access;
        context.kernel_code->observer->before(point);
    }
}

void count_visit(const Op& op, WarpContext& context, Mask mask) {
    if (context.setup->visits != nullptr) rules::count_visit(context.setup->visits[op.index], mask);
}

Handler lane_mask_handler(std::string_view name) {
    if (name == "%lanemask_eq") return lanewise([](u32 lane) { return 1U << lane; });
    if (name == "%lanemask_lt") return lanewise([](u32 lane) { return (1U << lane) - 1; });
    if (name == "%lanemask_le") return lanewise([](u32 lane) { return (2U << lane) - 1; });
    if (name == "%lanemask_gt") return lanewise([](u32 lane) { return ~1U << lane; });
    if (name == "%lanemask_ge") return lanewise([](u32 lane) { return ~0U << lane; });
    return nullptr;
}

std::optional<std::size_t> special_offset(std::string_view name) {
    if (name == "%laneid") return offsetof(SpecialRegisters, laneid);
    if (name == "%dynamic_smem_size") return offsetof(SpecialRegisters, dynamic_smem_size);
    if (name == "%warpid") return offsetof(SpecialRegisters, warpid);
    if (!name.ends_with(".x") && !name.ends_with(".y") && !name.ends_with(".z")) return std::nullopt;
    const std::size_t axis = (name.back() - 'x') * sizeof(PerLane<u32>);
    name.remove_suffix(2);
    if (name == "%tid") return offsetof(SpecialRegisters, tid) + axis;
    if (name == "%ntid") return offsetof(SpecialRegisters, ntid) + axis;
    if (name == "%ctaid") return offsetof(SpecialRegisters, ctaid) + axis;
    if (name == "%nctaid") return offsetof(SpecialRegisters, nctaid) + axis;
    return std::nullopt;
}

}  // namespace

DecodedKernel decode(const Kernel& kernel, Observer* observer) {
    DecodedKernel kernel_code{{}, kernel.can_spin, &kernel, observer};
    for (std::size_t index = 0; index < kernel.functions.size(); ++index)
        kernel_code.functions.push_back(
            Decoder(kernel, kernel.functions[index]).run(observer != nullptr ? std::optional(index) : std::nullopt));
    return kernel_code;
}

Decoder::Decoder(const Kernel& kernel, const KernelFunction& function)
    : kernel_(kernel),
      function_(function.code),
      accesses_(function.accesses),
      in_waiting_loops_(function.in_waiting_loops),
      basic_blocks_(function.basic_blocks) {
    decoded_.frame_bytes = function.frame_bytes;
    decoded_.local_bytes = round_up(function.frame_bytes, 16U);
    for (const ptx::Type type : function_.registers) decoded_.registers.push_back(allocate(is_wide(type) ? 8 : 4));
    if (function_.is_entry) return;
    for (const std::size_t variable : function_.results) decoded_.results.push_back(parameter(variable));
    for (const std::size_t variable : function_.parameters) decoded_.parameters.push_back(parameter(variable));
}

DecodedFunction Decoder::run(std::optional<std::size_t> observed_as) {
    const std::vector<ptx::BasicBlock> blocks = ptx::blocks_in_reconvergence_order(function_);
    std::vector<std::uint32_t> first_op(function_.body.size());
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        const ptx::BasicBlock& block = blocks[index];
        first_op[block.begin] = static_cast<std::uint32_t>(decoded_.ops.size());
        if (const auto counted = basic_blocks_.find(block.begin); counted != basic_blocks_.end())
            decoded_.ops.push_back({.run = count_visit, .index = counted->second});
        for (at_ = block.begin; at_ < block.end; ++at_) {
            if (observed_as)
                decoded_.ops.push_back({.run = show_to_observer,
                                        .starts_instruction = true,
                                        .index = static_cast<std::uint32_t>(at_),
                                        .offset = static_cast<std::int64_t>(*observed_as)});
            decode_instruction();
        }
        if (block.falls_through && (index + 1 == blocks.size() || blocks[index + 1].begin != block.end)) {
            Op& jump = decoded_.ops.emplace_back();
            jump.flow = Flow::Branch;
            jump.index = static_cast<std::uint32_t>(block.end);
        }
    }
    for (Op& op : decoded_.ops)
        if (op.flow == Flow::Branch || op.flow == Flow::BackwardBranch) op.index = first_op[op.index];
    return std::move(decoded_);
}

void Decoder::decode_instruction() {
    temporaries_in_use_ = 0;
    if (!is_listed(instruction()) || !decode_by_family()) refuse();
}

bool Decoder::decode_by_family() {
    switch (instruction().info().family) {
    case ptx::Family::Arithmetic: return decode_half(*this) || decode_float(*this) || decode_integer(*this);
    case ptx::Family::Bits: return decode_bits(*this);
    case ptx::Family::Compare: return decode_half(*this) || decode_compare(*this);
    case ptx::Family::Move: return decode_move(*this);
    case ptx::Family::Convert: return decode_half(*this) || decode_convert(*this);
    case ptx::Family::Memory: return decode_memory(*this);
    case ptx::Family::Atomic: return decode_atomic(*this);
    case ptx::Family::Sync: return decode_sync(*this);
    case ptx::Family::Control: return decode_control(*this);
    case ptx::Family::None:
    case ptx::Family::Refused: break;
    }
    return false;
}

bool Decoder::at_backward_branch() const { return ptx::is_backward_branch(function_, at_); }

ptx::Type Decoder::type(std::size_t which) const {
    const std::vector<ptx::Type> all = instruction().types();
    if (which >= all.size()) refuse();
    return all[which];
}

const Operand& Decoder::operand(std::size_t index) const {
    if (index >= instruction().operands.size()) refuse();
    return instruction().operands[index];
}

Slot Decoder::source(const Operand& operand, ptx::Type type) {
    if (operand.kind == Operand::Integer || operand.kind == Operand::Float32 || operand.kind == Operand::Float64)
        return constant(ptx::literal_bits(operand, type), type);
    if (operand.kind != Operand::Register && operand.kind != Operand::Symbol) refuse();
    const Slot slot =
        operand.kind == Operand::Register ? decoded_.registers[operand.value] : special_register(operand.name);
    if (slot.wide == is_wide(type) && !operand.negated) return slot;
    const Slot adapted = temporary(type);
    emit(operand.negated ? lanewise([](u32 truth) { return truth ^ 1; })
         : slot.wide     ? lanewise([](u64 value) { return static_cast<u32>(value); })
                         : lanewise([](u32 value) { return u64{value}; }),
         {adapted, slot});
    return adapted;
}

Slot Decoder::special_register(const std::string& name) {
    if (const auto offset = special_offset(name)) return {static_cast<std::uint32_t>(*offset), RegisterBank::Special};
    if (const Handler handler = lane_mask_handler(name)) {
        const Slot slot = temporary(types::u32);
        emit(handler, {slot, special_register("%laneid")});
        return slot;
    }
    if (name != frame_register && name != "%clock" && name != "%clock64" && name != "%globaltimer") refuse();
    const Slot slot = temporary(types::u64);
    emit(name == frame_register ? read_frame_address : read_clock, {slot});
    return slot;
}

Slot Decoder::any_destination(const Operand& operand) {
    if (operand.kind == Operand::Sink) return temporary(types::u64);
    if (operand.kind != Operand::Register) refuse();
    return decoded_.registers[operand.value];
}

Slot Decoder::destination(const Operand& operand, ptx::Type type) {
    const Slot slot = operand.kind == Operand::Sink ? temporary(type) : any_destination(operand);
    if (slot.wide != is_wide(type)) refuse();
    return slot;
}

Slot Decoder::constant(std::uint64_t bits, ptx::Type type) {
    const Slot fresh{static_cast<std::uint32_t>(decoded_.constants.size()), RegisterBank::Constants, is_wide(type)};
    const auto [known, is_new] = constants_.try_emplace({bits, fresh.wide}, fresh);
    if (!is_new) return known->second;
    const std::size_t size = fresh.wide ? 8 : 4;
    decoded_.constants.resize(fresh.offset + size * warp_size);
    for (std::size_t lane = 0; lane < warp_size; ++lane)
        std::memcpy(&decoded_.constants[fresh.offset + lane * size], &bits, size);
    return fresh;
}

Slot Decoder::temporary(ptx::Type type) {
    if (temporaries_in_use_ == temporaries_.size()) temporaries_.push_back(allocate(8));
    return {temporaries_[temporaries_in_use_++].offset, RegisterBank::Frame, is_wide(type)};
}

Slot Decoder::carry() {
    if (!carry_) carry_ = allocate(4);
    return *carry_;
}

ParameterSlot Decoder::parameter(const Operand& variable) {
    if (variable.kind != Operand::Variable) refuse();
    return parameter(static_cast<std::size_t>(variable.value));
}

ParameterSlot Decoder::parameter(std::size_t variable) {
    if (const auto known = parameters_.find(variable); known != parameters_.end()) return known->second;
    const auto stride = round_up(static_cast<std::uint32_t>(function_.variables[variable].bytes), 8U);
    return parameters_[variable] = {allocate(stride).offset, stride};
}

std::uint32_t Decoder::add_call(CallSite call) {
    decoded_.calls.push_back(std::move(call));
    return static_cast<std::uint32_t>(decoded_.calls.size()) - 1;
}

Slot Decoder::allocate(std::uint32_t lane_bytes) {
    const Slot slot{decoded_.register_bytes, RegisterBank::Frame, lane_bytes == 8};
    decoded_.register_bytes += lane_bytes * warp_size;
    return slot;
}

Op& Decoder::emit(Handler handler, std::initializer_list<Slot> slots) {
    if (handler == nullptr) refuse();
    return emit_flow(Flow::Next, handler, slots);
}

Op& Decoder::emit_flow(Flow flow, Handler handler, std::initializer_list<Slot> slots) {
    Op op;
    op.run = handler;
    op.flow = flow;
    op.in_waiting_loop = in_waiting_loops_.contains(at_);
    op.site = static_cast<std::uint32_t>(instruction().location);
    std::ranges::copy(slots, op.slots.begin());
    if (const auto& guard = instruction().guard) {
        op.guard = any_destination(*guard);
        op.guarded = true;
        op.guard_negated = guard->negated;
    }
    return decoded_.ops.emplace_back(op);
}

void Decoder::emit_plain(Handler handler) {
    std::array<Slot, 5> slots{destination(type())};
    for (std::size_t index = 1; index < instruction().info().operands.size(); ++index) slots[index] = source(index);
    emit(handler).slots = slots;
}

}  // namespace gridlens::emulator
