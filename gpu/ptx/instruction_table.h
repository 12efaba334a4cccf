#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// The columns of `instructions.def`, which has a row for each instruction.
namespace gridlens::ptx {

enum class Opcode : std::uint8_t {
#define OPCODE(opcode, ...) opcode,
#include "gpu/ptx/instructions.def"
#undef OPCODE
    /// Any instruction without a row. It is assumed to write its first operand and read the others. The card can run it
    /// if no operand is an address; the CPU engine refuses it.
    Unknown
};

/// What an instruction does with one operand. The table has a letter for each.
enum class OperandRole : char {
    Written = 'w',
    Read = 'r',
    // The other three are addresses, and each is one memory access.
    LoadedFrom = 'L',
    StoredTo = 'S',
    UpdatedAtomically = 'A',
};

/// Which part of the CPU engine decodes it: `gpu/emulator` has a file `*_ops.cpp` for each.
enum class Family : std::uint8_t {
    Arithmetic,  ///< `integer_ops.cpp`, `float_ops.cpp` or `half_ops.cpp`, by the instruction's type.
    Bits,
    Compare,
    Move,
    Convert,
    Memory,
    Atomic,
    Sync,
    Control,
    None,     ///< The CPU engine does not run it.
    Refused,  ///< Lowering refuses it for both engines.
};

/// How an instruction interacts with other threads.
enum class Sync : std::uint8_t {
    None,
    Fence,  ///< Orders the thread's own accesses, as other threads see them.
    Lanes,  ///< Its result depends on the other lanes of the warp.
    WarpBarrier,
    BlockBarrier,
};

/// Where the thread continues after an instruction.
enum class ControlFlow : std::uint8_t { Next, Branch, Call, Return, Exit };

struct OpcodeInfo {
    /// If the name has a modifier, as in `bar.red`, the row applies only to instructions with that modifier, and must
    /// come before the row for the plain name.
    std::string_view name;
    std::string_view operands;  ///< An `OperandRole` for each. Any further operand is read.
    Family family;
    Sync sync;
    ControlFlow flow;

    /// The name without its modifier.
    [[nodiscard]] constexpr std::string_view mnemonic() const { return name.substr(0, name.find('.')); }
    [[nodiscard]] constexpr OperandRole role_of(std::size_t operand) const {
        return operand < operands.size() ? static_cast<OperandRole>(operands[operand]) : OperandRole::Read;
    }
    [[nodiscard]] constexpr bool is_address(std::size_t operand) const {
        return role_of(operand) != OperandRole::Written && role_of(operand) != OperandRole::Read;
    }
    // An atomic both loads and stores.
    [[nodiscard]] constexpr bool loads() const { return operands.find_first_of("LA") != std::string_view::npos; }
    [[nodiscard]] constexpr bool stores() const { return operands.find_first_of("SA") != std::string_view::npos; }
};

const OpcodeInfo& info_of(Opcode opcode);

/// Returns the opcode of the first matching row, or `Opcode::Unknown`.
Opcode find_opcode(std::string_view mnemonic, std::span<const std::string> modifiers);

}  // namespace gridlens::ptx
