#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "gpu/ptx/module.h"

namespace gridlens::compile::dwarf {

// A reader for DWARF, the debug info that a `-G` build carries in the `.debug_*` sections of its PTX. DWARF describes a
// program as a tree of *entries*. Each has a tag that says what it is, such as a function, a parameter or a type, and
// attributes, which can refer to other entries by their offsets. The enums list only the codes that we use.

enum class Tag : std::uint64_t {
    Array = 0x01,
    Class = 0x02,
    Enumeration = 0x04,
    FormalParameter = 0x05,
    LexicalBlock = 0x0b,
    Member = 0x0d,
    Pointer = 0x0f,
    Reference = 0x10,
    Structure = 0x13,
    Typedef = 0x16,
    Union = 0x17,
    Inheritance = 0x1c,
    InlinedCall = 0x1d,
    Subrange = 0x21,
    Base = 0x24,
    Const = 0x26,
    Subprogram = 0x2e,
    Variable = 0x34,
    Volatile = 0x35,
    Restrict = 0x37,
};

enum class Attribute : std::uint64_t {
    Location = 0x02,
    Name = 0x03,
    ByteSize = 0x0b,
    BitSize = 0x0d,
    LowPc = 0x11,
    HighPc = 0x12,
    ConstantValue = 0x1c,
    UpperBound = 0x2f,
    AbstractOrigin = 0x31,
    Count = 0x37,
    MemberLocation = 0x38,
    DeclarationLine = 0x3b,
    Declaration = 0x3c,
    Encoding = 0x3e,
    Type = 0x49,
    LinkageName = 0x6e,
    MipsLinkageName = 0x2007,
};

struct Value {
    std::uint64_t number = 0;  ///< A constant, or the offset of the entry referred to.
    std::string bytes;         ///< A string or a block.
};

struct Entry {
    Tag tag{};
    std::map<Attribute, Value> attributes;
    std::vector<std::uint64_t> children;  ///< Offsets.

    [[nodiscard]] bool has(Attribute attribute) const { return attributes.contains(attribute); }
    /// Returns a zero, empty value if the entry lacks the attribute.
    [[nodiscard]] const Value& operator[](Attribute attribute) const;
    /// Where a member starts in its structure.
    [[nodiscard]] std::uint64_t member_offset() const;
    [[nodiscard]] bool describes(const ptx::Function& function) const;
};

/// Where a variable's value is kept, starting at the label `from`.
struct VariableLocation {
    enum Kind { Register, Symbol, Constant };
    Kind kind{};
    std::string name;        ///< Of the register or symbol.
    std::int64_t value = 0;  ///< The constant, or the offset from the symbol.
    std::string from{};      ///< Empty if the location holds throughout the variable's scope.
};

/// The label or variable that an address stands for, or empty.
std::string symbol_at(const ptx::Module& module, std::uint64_t address);
/// Returns the places where a variable is kept. Skips the expressions that the compiler only uses for parts of a value.
std::vector<VariableLocation> read_locations(const ptx::Module& module, const Entry& variable);

/// By offset in `.debug_info`.
using Entries = std::map<std::uint64_t, Entry>;

/// Throws `ErrorKind::BadDebugInfo`.
Entries read_entries(const ptx::Module& module);

}  // namespace gridlens::compile::dwarf
