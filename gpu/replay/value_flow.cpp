#include "gpu/replay/value_flow.h"

#include <utility>

namespace gridlens::replay {

void ValueFlow::enter(const ptx::Function& callee) {
    Frame frame;
    frame.function = &callee;
    if (!frames_.empty()) {
        Frame& caller = frames_.back();
        for (std::size_t index = 0; index < std::min(callee.parameters.size(), caller.call.arguments.size()); ++index)
            frame.parameters[callee.parameters[index]] =
                std::exchange(caller.parameters[caller.call.arguments[index].value], {});
    }
    frames_.push_back(std::move(frame));
}

void ValueFlow::leave() {
    Frame callee = std::move(frames_.back());
    frames_.pop_back();
    Frame& caller = frames_.back();
    for (std::size_t index = 0; index < std::min(callee.function->results.size(), caller.call.results.size()); ++index)
        caller.parameters[caller.call.results[index].value] = callee.parameters[callee.function->results[index]];
}

ValueFlow::Sources ValueFlow::inputs_of(const ptx::Instruction& instruction) const {
    Sources sources;
    const std::map<std::size_t, Sources>& registers = frames_.back().registers;
    for (const std::size_t read : instruction.registers_read())
        if (const auto found = registers.find(read); found != registers.end()) sources |= found->second;
    return sources;
}

void ValueFlow::set_results(const ptx::Instruction& instruction, const Sources& sources) {
    for (const std::size_t written : instruction.registers_written()) {
        if (sources.any())
            frames_.back().registers[written] = sources;
        else
            frames_.back().registers.erase(written);
    }
}

void ValueFlow::compute(const ptx::Instruction& instruction) {
    Frame& frame = frames_.back();
    const ptx::Operand* parameter = instruction.find(ptx::Operand::Address);
    if (instruction.opcode == "call")
        frame.call = as_call(instruction);
    else if (parameter == nullptr)
        set_results(instruction, inputs_of(instruction));
    else if (instruction.opcode == "st")
        frame.parameters[parameter->items[0].value] |= inputs_of(instruction);
    else
        set_results(instruction, frame.parameters[parameter->items[0].value]);
}

void ValueFlow::access_local(const ptx::Instruction& instruction, rules::Manner manner, std::uint64_t address) {
    Sources sources = inputs_of(instruction);
    for (std::uint64_t byte = address; byte < address + manner.bytes(); ++byte) {
        if (manner.access() == rules::Load)
            sources |= local_[byte];
        else
            local_[byte] = sources;
    }
    set_results(instruction, sources);
}

ValueFlow::Sources ValueFlow::access(const ptx::Instruction& instruction, std::size_t step) {
    const Sources inputs = inputs_of(instruction);
    set_results(instruction, Sources(inputs).set(step));
    return inputs;
}

}  // namespace gridlens::replay
