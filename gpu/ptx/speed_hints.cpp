#include "gpu/ptx/speed_hints.h"

namespace gridlens::ptx {

void drop_hints(Function& function) {
    for (std::size_t at = 0; at < function.body.size(); ++at) {
        Instruction& instruction = function.body[at];
        const std::string& name = instruction.unknown_mnemonic;
        // Labels are indices, so an instruction cannot be removed. A jump to the next one takes its place.
        if (name == "prefetch" || name == "prefetchu" || name == "griddepcontrol")
            instruction = {
                Opcode::Bra, {"uni"}, {{Operand::Label, static_cast<std::int64_t>(at + 1)}}, {}, instruction.location};
    }
}

}  // namespace gridlens::ptx
