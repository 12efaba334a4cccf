#include "gpu/ptx/instruction_table.h"

#include <algorithm>
#include <array>

namespace gridlens::ptx {
namespace {

/// In the order of `Opcode`.
constexpr auto opcode_infos = std::to_array<OpcodeInfo>({
#define OPCODE(opcode, name, operands, family, sync, flow) \
    {name, operands, Family::family, Sync::sync, ControlFlow::flow},
#include "gpu/ptx/instructions.def"
#undef OPCODE
    {"", "w", Family::None, Sync::None, ControlFlow::Next},
});

}  // namespace

const OpcodeInfo& info_of(Opcode opcode) { return opcode_infos[static_cast<std::size_t>(opcode)]; }

Opcode find_opcode(std::string_view mnemonic, std::span<const std::string> modifiers) {
    const auto fits = [&](const OpcodeInfo& row) {
        if (!row.name.starts_with(mnemonic) || row.mnemonic() != mnemonic) return false;
        return row.name == mnemonic || std::ranges::count(modifiers, row.name.substr(mnemonic.size() + 1)) != 0;
    };
    // The last row is `Opcode::Unknown`, where a search that fails ends.
    return static_cast<Opcode>(std::find_if(opcode_infos.begin(), opcode_infos.end() - 1, fits) - opcode_infos.begin());
}

}  // namespace gridlens::ptx
