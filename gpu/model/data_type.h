#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/model/launch.h"

namespace gridlens {

using Bytes = std::vector<std::byte>;

enum class NumberKind { Unsigned, Signed, Float, Bool };

/// One number inside a value.
struct Field {
    NumberKind kind = NumberKind::Unsigned;
    std::uint32_t bytes = 1;
    std::uint32_t offset = 0;
    std::string name{};  ///< Its path within a struct, such as `position.x`.

    bool operator==(const Field&) const = default;
};

/// A C++ type, flattened to the numbers that it holds: `uchar4` has four fields.
struct DataType {
    std::string name;
    std::uint32_t bytes = 1;
    std::vector<Field> fields;
    bool is_incomplete = false;  ///< The type is only declared, so it counts as one byte.

    bool operator==(const DataType&) const = default;
    /// Whether the type is three or four unsigned bytes, which are shown as a colour.
    [[nodiscard]] bool is_colour() const;
};

/// An array in a struct of arrays, or a run of the other members between them. It includes any padding after it.
struct StructMember {
    std::string name;
    DataType type;
    Dim3 shape;
    std::uint64_t offset = 0;

    bool operator==(const StructMember&) const = default;
    [[nodiscard]] std::uint64_t bytes() const { return shape.count() * type.bytes; }
};

/// A parameter of a kernel. A struct passed by value becomes one `Parameter` per member, named as in `matrix.width`.
struct Parameter {
    std::string name;
    DataType type;  ///< For a pointer, what it points to.
    bool is_pointer = false;
    bool is_const = false;  ///< Whether a pointer points to const.
    /// The position of this parameter, or of the struct that holds it, in the kernel's declaration.
    std::size_t place = 0;
    std::uint32_t offset = 0;
    /// A texture or surface object counts as a pointer to its texels.
    bool is_texture = false;
    std::vector<StructMember> members{};  ///< Only for a pointer to a struct of arrays.

    bool operator==(const Parameter&) const = default;
    [[nodiscard]] bool is_integer() const;
    /// The size of the struct that `members` describes, or zero.
    [[nodiscard]] std::uint64_t struct_bytes() const {
        return members.empty() ? 0 : members.back().offset + members.back().bytes();
    }
    [[nodiscard]] bool is_member() const { return name.find('.') != std::string::npos; }
};

using Signature = std::vector<Parameter>;

/// In all of these functions, `value` points to the start of the whole value, and `field.offset` is added to it.
void store_number(const Field& field, double number, std::byte* value);
double load_number(const Field& field, const std::byte* value);
/// Unlike `load_number`, this keeps every digit of a 64-bit integer.
std::int64_t load_integer(const Field& field, const std::byte* value);
std::string format_number(const Field& field, const std::byte* value);
/// Parses `text` as a number of the field's type. Returns nothing if it is not a number or does not fit.
std::optional<Bytes> parse_number(const Field& field, std::string_view text);

}  // namespace gridlens
