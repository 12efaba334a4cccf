#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "gpu/ptx/module.h"

namespace gridlens::compile::dwarf {

// The codes of the DWARF 2 standard that we use.

enum class Tag : std::uint64_t {
    Array = 0x01,
    Class = 0x02,
    Enumeration = 0x04,
    FormalParameter = 0x05,
    Member = 0x0d,
    Pointer = 0x0f,
    Reference = 0x10,
    Structure = 0x13,
    Typedef = 0x16,
    Union = 0x17,
    Inheritance = 0x1c,
    Subrange = 0x21,
    Base = 0x24,
    Const = 0x26,
    Subprogram = 0x2e,
    Volatile = 0x35,
    Restrict = 0x37,
};

enum class Attribute : std::uint64_t {
    Name = 0x03,
    ByteSize = 0x0b,
    BitSize = 0x0d,
    UpperBound = 0x2f,
    AbstractOrigin = 0x31,
    Count = 0x37,
    MemberLocation = 0x38,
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
    /// Zero and empty where the entry lacks it.
    [[nodiscard]] const Value& operator[](Attribute attribute) const;
    /// Where a member starts in its structure.
    [[nodiscard]] std::uint64_t member_offset() const;
};

/// By offset in `.debug_info`.
using Entries = std::map<std::uint64_t, Entry>;

/// Throws `Problem::BadDebugInfo`.
Entries read_entries(const ptx::Module& module);

}  // namespace gridlens::compile::dwarf
