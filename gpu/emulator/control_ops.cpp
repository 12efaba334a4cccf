#include <thread>

#include "gpu/emulator/decoder.h"
#include "gpu/emulator/lanewise.h"
#include "gpu/rules/printing.h"

namespace gridlens::emulator {
namespace {

/// Views a `.param` variable as a slot. That works for a pointer or an `int`, which takes 8 bytes for each lane, just
/// as a wide slot does.
Slot as_slot(Decoder& decoder, const std::vector<ptx::Operand>& parameters, std::size_t index) {
    if (index >= parameters.size()) decoder.refuse();
    const ParameterSlot place = decoder.parameter(parameters[index]);
    if (place.stride != 8) decoder.refuse();
    return {place.offset, RegisterBank::Frame, true};
}

void print(const Op& op, WarpContext& context, Mask mask) {
    const u32 ticket = rules::atomic_add(context.setup->tally->print_tickets, 1U);
    for_each_lane(mask, [&](u32 lane) {
        context.lanes<u64>(op.slots[0])[lane] =
            rules::print(*context.setup, context.threads[lane], *context.frame, ticket,
                         context.lanes<u64>(op.slots[1])[lane], context.lanes<u64>(op.slots[2])[lane], op.site);
    });
}

void trap(const Op& op, WarpContext& context, Mask mask) {
    for_each_lane(mask, [&](u32 lane) {
        rules::trap(*context.setup, context.threads[lane], *context.frame, context.lanes<u64>(op.slots[0])[lane],
                    op.site);
    });
}

void sleep(const Op& /*op*/, WarpContext& /*context*/, Mask /*mask*/) { std::this_thread::yield(); }

void decode_call(Decoder& decoder) {
    const ptx::Call call = as_call(decoder.instruction());
    if (call.callee == print_function) {
        decoder.emit(print, {as_slot(decoder, call.results, 0), as_slot(decoder, call.arguments, 0),
                             as_slot(decoder, call.arguments, 1)});
        return;
    }
    if (call.callee == assert_function) {
        decoder.emit_flow(Flow::Exit, trap, {as_slot(decoder, call.arguments, 0)});
        return;
    }
    CallSite site{decoder.kernel().index_of(call.callee), {}, {}};
    const ptx::Function& callee = decoder.kernel().functions[site.function].code;
    if (call.results.size() != callee.results.size() || call.arguments.size() != callee.parameters.size())
        decoder.refuse();
    for (const ptx::Operand& result : call.results) site.results.push_back(decoder.parameter(result));
    for (const ptx::Operand& argument : call.arguments) site.arguments.push_back(decoder.parameter(argument));
    decoder.emit_flow(Flow::Call).index = decoder.add_call(std::move(site));
}

}  // namespace

bool decode_control(Decoder& decoder) {
    if (decoder.is(Opcode::Bra))
        decoder.emit_flow(decoder.at_backward_branch() ? Flow::BackwardBranch : Flow::Branch).index =
            static_cast<u32>(decoder.operand(0).value);
    else if (decoder.is(Opcode::Call))
        decode_call(decoder);
    else if (decoder.is(Opcode::Ret))
        decoder.emit_flow(decoder.function().is_entry ? Flow::Exit : Flow::Return);
    else if (decoder.is(Opcode::Exit))
        decoder.emit_flow(Flow::Exit);
    else if (decoder.is(Opcode::Trap))
        decoder.emit_flow(Flow::Exit, trap, {decoder.constant(0, types::u64)});
    else if (decoder.is(Opcode::Nanosleep) && is_of_library(decoder.function().name))
        decoder.emit_flow(Flow::Sleep);
    else if (decoder.is(Opcode::Nanosleep))
        decoder.emit(sleep);
    else
        return false;
    return true;
}

}  // namespace gridlens::emulator
