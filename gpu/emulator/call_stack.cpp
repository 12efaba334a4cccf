#include "gpu/emulator/call_stack.h"

#include <algorithm>
#include <cstring>

#include "gpu/model/free_memory.h"

namespace gridlens::emulator {
namespace {

void copy_parameters(const CallFrame& from, const std::vector<ParameterSlot>& sources, CallFrame& to,
                     const std::vector<ParameterSlot>& targets, Mask lanes) {
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const ParameterSlot source = sources[index];
        const ParameterSlot target = targets[index];
        const std::size_t bytes = std::min(source.stride, target.stride);
        if (lanes == all_lanes && source.stride == target.stride) {
            std::memcpy(to.registers.data() + target.offset, from.registers.data() + source.offset, bytes * warp_size);
            continue;
        }
        for_each_lane(lanes, [&](std::size_t lane) {
            std::memcpy(to.registers.data() + target.offset + lane * target.stride,
                        from.registers.data() + source.offset + lane * source.stride, bytes);
        });
    }
}

}  // namespace

CallFrame* CallStack::start(Mask lanes) {
    unused_.clear();
    for (CallFrame& frame : frames_) unused_.push_back(&frame);
    return open(kernel_code_.functions.front(), lanes);
}

CallFrame* CallStack::call(CallFrame& caller, const Op& op, std::uint32_t return_pc, Mask lanes) {
    const CallSite& site = caller.function->calls[op.index];
    CallFrame* frame = open(kernel_code_.functions[site.function], lanes);
    frame->caller = &caller;
    frame->site = &site;
    frame->return_pc = return_pc;
    frame->record.caller = &caller.record;
    frame->record.depth = caller.record.depth + 1;
    frame->record.call_site = op.site != 0 ? op.site : caller.record.call_site;
    copy_parameters(caller, site.arguments, *frame, frame->function->parameters, lanes);
    return frame;
}

void CallStack::leave(CallFrame& frame, Mask lanes) {
    copy_parameters(frame, frame.function->results, *frame.caller, frame.site->results, lanes);
    frame.lanes &= ~lanes;
    if (frame.lanes == 0) unused_.push_back(&frame);
}

CallFrame* CallStack::open(const DecodedFunction& function, Mask lanes) {
    if (unused_.empty()) unused_.push_back(&frames_.emplace_back());
    CallFrame* frame = unused_.back();
    unused_.pop_back();
    frame->function = &function;
    frame->lanes = lanes;
    const std::size_t local_bytes = std::size_t{function.local_bytes} * warp_size;
    if (frame->local.capacity() < local_bytes || frame->registers.size() < function.register_bytes)
        require_memory({local_bytes + function.register_bytes, local_bytes + function.register_bytes});
    if (frame->registers.size() < function.register_bytes) frame->registers.resize(function.register_bytes);
    frame->local.assign(local_bytes, std::byte{});
    frame->record = {
        nullptr, reinterpret_cast<rules::u8*>(frame->local.data()), function.frame_bytes, function.local_bytes, 0, 0,
        0};
    return frame;
}

}  // namespace gridlens::emulator
