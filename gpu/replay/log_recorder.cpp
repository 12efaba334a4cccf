// The part of `LogRecorder` that follows values through registers, calls and warps. Memory is in `log_memory.cpp`.
#include "gpu/replay/log_recorder.h"

#include <algorithm>
#include <utility>

namespace gridlens::replay {
namespace {

using emulator::for_each_lane;
using ptx::Opcode;
using ptx::Operand;

const LaneNodes no_nodes;

/// Calls `visit` with each operand that the instruction reads, and with each part of a vector, and their index.
template <class Visit>
void for_each_input(const ptx::Instruction& instruction, Visit visit) {
    for (std::size_t index = 0; index < instruction.operands.size(); ++index) {
        if (instruction.info().role_of(index) != ptx::OperandRole::Read) continue;
        visit(instruction.operands[index], index);
        for (const Operand& part : instruction.operands[index].items) visit(part, index);
    }
}

}  // namespace

LogRecorder::LogRecorder(const BoundLaunch& bound, ExecutionLog& log, std::uint64_t most_instructions)
    : log_(log), index_checker_(*log.kernel, bound, log.index_checks), instructions_left_(most_instructions) {}

void LogRecorder::before(const emulator::ExecutionPoint& point) {
    reach(point);
    follow();
}

void LogRecorder::reach(const emulator::ExecutionPoint& point) {
    constexpr std::uint64_t instructions_between_looks = 256;
    if (instructions_left_-- % instructions_between_looks == 0 &&
        log_.bytes() + global_.bytes() + of_block_.bytes() + register_bytes_ > ExecutionLog::most_bytes)
        throw BudgetSpent();
    if (instructions_left_ == 0) throw BudgetSpent();
    point_ = &point;
    warp_ = &warps_[point.thread(0).number];
    if ((warp_->meeting.waiting & point.lanes) != 0) finish_meeting(point.lanes);
    frame_ = &frame_of(point.depth(), point.function);
}

void LogRecorder::start_following(std::size_t register_index) {
    LaneNodes& nodes = frame_->registers[register_index];
    const Mask lanes = point_->lanes & ~nodes.held();
    if (lanes != 0) nodes.assign({add_event(Event::Compute, lanes), lanes}, lanes);
}

void LogRecorder::follow() {
    const emulator::ExecutionPoint& point = *point_;

    const ptx::Instruction& instruction = point.instruction();
    lanes_ = point.lanes;
    if (instruction.guard) {
        add_edge(Edge::Condition, read(*instruction.guard), lanes_);
        add_derived(Event::Branch, lanes_);
        lanes_ &= emulator::lanes_where([&](std::uint32_t lane) { return point.passes_guard(lane); });
        if (lanes_ == 0) return;
    }
    const ptx::OpcodeInfo& info = instruction.info();
    if (point.access != nullptr) return access_memory();
    if (info.loads() || info.stores()) return move_parameter();
    if (info.flow == ptx::ControlFlow::Call) return call();
    if (info.flow == ptx::ControlFlow::Return && point.depth() != 0) return return_to_caller();
    if (info.sync == ptx::Sync::Lanes && instruction.operands.size() > 1) return arrive();
    if (instruction.opcode == Opcode::Selp) return select();
    if (info.role_of(0) == ptx::OperandRole::Written) compute();
}

void LogRecorder::block_ended(std::span<const rules::u8> /*shared*/) {
    ++ended_blocks_;
    warps_.clear();
    of_block_.clear();
    register_bytes_ = 0;
}

LogRecorder::Frame& LogRecorder::frame_of(std::uint32_t depth, const KernelFunction& function) {
    const auto [frame, is_new] = warp_->frames.try_emplace({depth, &function});
    if (is_new) {
        frame->second.registers.resize(function.code.registers.size());
        frame->second.written.resize(function.code.registers.size());
        register_bytes_ += function.code.registers.size() * sizeof(LaneNodes);
    }
    return frame->second;
}

const LaneNodes& LogRecorder::read(const Operand& operand) {
    return operand.kind == Operand::Register ? frame_->registers[operand.value] : no_nodes;
}

void LogRecorder::write(const Operand& operand, const LaneNodes& nodes) {
    if (operand.kind == Operand::Register) {
        frame_->registers[operand.value].assign(nodes, lanes_);
        frame_->written[operand.value] |= lanes_;
    }
    for (const Operand& part : operand.items) write(part, nodes);
}

void LogRecorder::add_edge(Edge::Kind kind, const LaneNodes& from, Mask lanes, bool from_all_lanes) {
    if ((from.held() & lanes) == 0) return;
    if (const auto event = from.common_event(); event && (lanes & ~from.held()) == 0 && !from_all_lanes)
        return log_.edges.push_back({*event, kind, Edge::SameLane});
    log_.edges.push_back(
        {static_cast<std::uint32_t>(log_.nodes.size()), kind, from_all_lanes ? Edge::AllLanes : Edge::ByLane});
    for_each_lane(lanes, [&](std::uint32_t lane) { log_.nodes.push_back(from[lane]); });
}

std::uint32_t LogRecorder::add_event(Event::Kind kind, Mask lanes) {
    const std::size_t first_edge = std::exchange(edges_taken_, log_.edges.size());
    log_.events.push_back({.kind = kind,
                           .edge_count = static_cast<std::uint8_t>(edges_taken_ - first_edge),
                           .is_in_library = point_->instruction().location == 0,
                           .lanes = lanes,
                           .first_thread = point_->thread(0).number,
                           .site = point_->site(),
                           .first_edge = static_cast<std::uint32_t>(first_edge)});
    return static_cast<std::uint32_t>(log_.events.size() - 1);
}

LaneNodes LogRecorder::add_derived(Event::Kind kind, Mask lanes) {
    return log_.edges.size() == edges_taken_ ? LaneNodes() : LaneNodes(add_event(kind, lanes), lanes);
}

void LogRecorder::compute() {
    const ptx::Instruction& instruction = point_->instruction();
    const std::vector<Operand>& operands = instruction.operands;
    if (operands.empty()) return;
    if (instruction.opcode == Opcode::Mov && operands[1].items.empty()) return copy();
    // A barrier's vote mixes the values of a whole block, and is taken as the branch that it nearly always decides.
    const bool is_barrier = instruction.info().sync == ptx::Sync::BlockBarrier;
    for_each_input(instruction, [&](const Operand& input, std::size_t index) {
        const std::size_t edges = log_.edges.size();
        add_edge(is_barrier ? Edge::Condition : Edge::Data, read(input), lanes_);
        if (log_.edges.size() != edges) log_.edges.back().operand = static_cast<std::uint8_t>(index);
    });
    const bool picks_bits = instruction.is({Opcode::And, Opcode::Bfi, Opcode::Prmt, Opcode::Lop3, Opcode::Mov});
    const LaneNodes result = add_derived(is_barrier   ? Event::Branch
                                         : picks_bits ? Event::Bits
                                                      : Event::Compute,
                                         lanes_);
    write(operands[0], is_barrier ? no_nodes : result);
}

/// The debug build starts an unset variable as a copy of a register that has not been written.
void LogRecorder::copy() {
    const std::vector<Operand>& operands = point_->instruction().operands;
    const Mask unset = operands[1].kind == Operand::Register ? lanes_ & ~frame_->written[operands[1].value] : 0;
    write(operands[0], read(operands[1]));
    const SourceVariables& names = point_->function.names;
    const auto variable = unset != 0 ? names.unset_copies.find(point_->at) : names.unset_copies.end();
    if (variable == names.unset_copies.end()) return;
    const std::uint32_t event = add_event(Event::UnsetRegister, unset);
    const SourceVariable& declared = names.variables[variable->second];
    for_each_lane(unset, [&](std::uint32_t lane) {
        log_.unset_reads.push_back({node_of(event, lane), declared.name, declared.line});
    });
    frame_->registers[operands[0].value].assign({event, unset}, unset);
}

/// Only the value that is chosen goes on. A choice between constants turns the condition itself into a number.
void LogRecorder::select() {
    const std::vector<Operand>& operands = point_->instruction().operands;
    if (operands.size() != 4 || operands[3].kind != Operand::Register) return compute();
    const Mask takes_first = emulator::lanes_where([&](std::uint32_t lane) {
        return (point_->register_bits(operands[3].value, lane) != 0) != operands[3].negated;
    });
    LaneNodes chosen = read(operands[2]);
    chosen.assign(read(operands[1]), takes_first);
    const bool has_constants = operands[1].kind != Operand::Register && operands[2].kind != Operand::Register;
    add_edge(Edge::Data, chosen, lanes_);
    add_edge(has_constants ? Edge::Data : Edge::Condition, read(operands[3]), lanes_);
    write(operands[0], add_derived(Event::Compute, lanes_));
}

void LogRecorder::move_parameter() {
    const ptx::Instruction& instruction = point_->instruction();
    const bool stores = instruction.info().stores();
    const Operand& address = instruction.operands[stores ? 0 : 1];
    ParameterNodes& parameter = frame_->parameters[address.items[0].value];
    const std::uint32_t bytes = instruction.types().front().bytes;
    std::int64_t offset = address.value;
    for (const Operand& part : instruction.operands[stores ? 1 : 0].parts()) {
        if (stores) {
            parameter[{offset, bytes}].assign(read(part), lanes_);
        } else if (const auto same = parameter.find({offset, bytes}); same != parameter.end()) {
            write(part, same->second);
        } else {
            // A struct may be stored in other pieces than it is loaded in.
            for (const auto& [piece, nodes] : parameter)
                if (piece.first < offset + bytes && offset < piece.first + piece.second)
                    add_edge(Edge::Data, nodes, lanes_);
            write(part, add_derived(Event::Bits, lanes_));
        }
        offset += bytes;
    }
}

void LogRecorder::call() {
    const ptx::Call called = as_call(point_->instruction());
    if (called.callee == assert_function) return;
    if (called.callee == print_function) {
        for (const std::uint32_t stored : warp_->local_stores) {
            if (log_.events[stored].site != point_->site()) continue;
            add_edge(Edge::Data, {stored, log_.events[stored].lanes}, lanes_);
            add_derived(Event::Print, lanes_);
        }
        return warp_->local_stores.clear();
    }
    const KernelFunction& callee = log_.kernel->functions[log_.kernel->index_of(called.callee)];
    Frame& next = frame_of(point_->depth() + 1, callee);
    for (Mask& written : next.written) written &= ~lanes_;
    for (std::size_t index = 0; index < called.arguments.size(); ++index)
        for (const auto& [piece, nodes] : frame_->parameters[called.arguments[index].value])
            next.parameters[callee.code.parameters[index]][piece].assign(nodes, lanes_);
    warp_->callers.resize(std::max<std::size_t>(warp_->callers.size(), point_->depth() + 1));
    for_each_lane(lanes_, [&](std::uint32_t lane) {
        warp_->callers[point_->depth()][lane] =
            called.results.empty() ? nullptr : &frame_->parameters[called.results[0].value];
    });
}

void LogRecorder::return_to_caller() {
    const std::vector<std::size_t>& results = point_->function.code.results;
    const auto& receivers = warp_->callers[point_->depth() - 1];
    for (Mask left = results.empty() ? 0 : lanes_; left != 0;) {
        ParameterNodes* const receiver = receivers[std::countr_zero(left)];
        const Mask lanes =
            left & emulator::lanes_where([&](std::uint32_t lane) { return receivers[lane] == receiver; });
        for (const auto& [piece, nodes] : frame_->parameters[results[0]]) (*receiver)[piece].assign(nodes, lanes);
        left &= ~lanes;
    }
}

void LogRecorder::arrive() {
    const ptx::Instruction& instruction = point_->instruction();
    Meeting& meeting = warp_->meeting;
    const bool is_shuffle = instruction.opcode == Opcode::Shfl;
    const Operand result = instruction.operands[0].parts().front();
    meeting.offered.assign(read(instruction.operands[1]), lanes_);
    if (is_shuffle) {
        // Which lane is read is to a shuffle what the address is to a load.
        add_edge(Edge::Condition, read(instruction.operands[2]), lanes_);
        add_derived(Event::Branch, lanes_);
    }
    write(instruction.operands[0], no_nodes);
    meeting.waiting |= lanes_;
    for_each_lane(lanes_, [&](std::uint32_t lane) {
        meeting.results[lane] = result.kind == Operand::Register ? &frame_->registers[result.value] : nullptr;
        meeting.is_shuffle[lane] = is_shuffle;
        meeting.sites[lane] = point_->site();
    });
}

void LogRecorder::finish_meeting(Mask released) {
    Meeting& meeting = warp_->meeting;
    const emulator::LaneExchange& exchange = point_->exchange();
    while ((meeting.waiting & released) != 0) {
        const int first = std::countr_zero(meeting.waiting & released);
        const Mask group = exchange.present[first] | Mask{1} << first;
        LaneNodes received;
        if (meeting.is_shuffle[first]) {
            for_each_lane(group, [&](std::uint32_t lane) {
                const std::uint32_t from = exchange.source_lane[lane];
                if ((group >> from & 1) != 0) return received.set(lane, meeting.offered[from]);
                received.set(lane, node_of(add_event(Event::AbsentLane, Mask{1} << lane), lane));
                log_.events.back().site = meeting.sites[lane];
                log_.events.back().detail = from;
            });
            add_edge(Edge::Data, received, received.held());
            const Mask has_node = received.held();
            received = add_derived(Event::Shuffle, has_node);
            if (has_node != 0) log_.events.back().site = meeting.sites[first];
        } else {
            add_edge(Edge::Data, meeting.offered, group, true);
            received = add_derived(Event::Compute, group);
        }
        for_each_lane(group & meeting.waiting, [&](std::uint32_t lane) {
            if (meeting.results[lane] != nullptr) meeting.results[lane]->set(lane, received[lane]);
        });
        meeting.waiting &= ~group;
    }
}

}  // namespace gridlens::replay
