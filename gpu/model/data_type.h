#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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
    bool is_incomplete = false;  ///< Only declared, so it counts as one byte.

    bool operator==(const DataType&) const = default;
    /// Three or four unsigned bytes, which are shown as a colour.
    [[nodiscard]] bool is_colour() const;
};

/// A struct passed by value is one of these per member, named as in `matrix.width`.
struct Parameter {
    std::string name;
    DataType type;  ///< For a pointer, what it points to.
    bool is_pointer = false;
    bool is_const = false;  ///< Whether a pointer points to const.
    std::size_t place = 0;  ///< Which of the kernel's own parameters it is, or is part of.
    std::uint32_t offset = 0;

    bool operator==(const Parameter&) const = default;
    [[nodiscard]] bool is_integer() const;
    [[nodiscard]] bool is_member() const { return name.find('.') != std::string::npos; }
};

using Signature = std::vector<Parameter>;

/// `value` is the start of the whole value, not of the field.
void store_number(const Field& field, double number, std::byte* value);
double load_number(const Field& field, const std::byte* value);
/// Exact also where a double is not.
std::int64_t load_integer(const Field& field, const std::byte* value);
std::string format_number(const Field& field, const std::byte* value);
/// The bytes of `text` as that field, or nothing if it is not a number or does not fit.
std::optional<Bytes> parse_number(const Field& field, std::string_view text);

}  // namespace gridlens
