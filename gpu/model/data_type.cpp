#include "gpu/model/data_type.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

#include "gpu/model/half.h"

namespace gridlens {
namespace {

/// Calls `visit` with a zero of the field's C++ type.
template <class Visit>
auto with_type(const Field& field, Visit visit) {
    if (field.kind == NumberKind::Float) return field.bytes == 4 ? visit(float{}) : visit(double{});
    const bool is_signed = field.kind == NumberKind::Signed;
    switch (field.bytes) {
    case 1: return is_signed ? visit(std::int8_t{}) : visit(std::uint8_t{});
    case 2: return is_signed ? visit(std::int16_t{}) : visit(std::uint16_t{});
    case 4: return is_signed ? visit(std::int32_t{}) : visit(std::uint32_t{});
    default: return is_signed ? visit(std::int64_t{}) : visit(std::uint64_t{});
    }
}

bool is_half(const Field& field) { return field.kind == NumberKind::Float && field.bytes == 2; }

}  // namespace

bool DataType::is_colour() const {
    return (bytes == 3 || bytes == 4) && fields.size() == bytes &&
           std::ranges::all_of(fields, [](const Field& field) { return field.kind == NumberKind::Unsigned; });
}

bool Parameter::is_integer() const {
    return !is_pointer && type.fields.size() == 1 &&
           (type.fields[0].kind == NumberKind::Signed || type.fields[0].kind == NumberKind::Unsigned);
}

void store_number(const Field& field, double number, std::byte* value) {
    if (is_half(field)) return store_number({NumberKind::Unsigned, 2, field.offset}, half_from_double(number), value);
    with_type(field, [&]<class T>(T typed) {
        if constexpr (std::is_floating_point_v<T>)
            typed = static_cast<T>(number);
        else
            typed = static_cast<T>(static_cast<std::int64_t>(number) & (field.kind == NumberKind::Bool ? 1 : -1));
        std::memcpy(value + field.offset, &typed, sizeof typed);
    });
}

double load_number(const Field& field, const std::byte* value) {
    if (is_half(field)) return half_to_double(load_integer({NumberKind::Unsigned, 2, field.offset}, value));
    return with_type(field, [&]<class T>(T typed) {
        std::memcpy(&typed, value + field.offset, sizeof typed);
        return static_cast<double>(typed);
    });
}

std::int64_t load_integer(const Field& field, const std::byte* value) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, value + field.offset, field.bytes);
    const std::uint32_t unused = field.kind == NumberKind::Signed ? 64 - 8 * field.bytes : 0;
    return static_cast<std::int64_t>(bits << unused) >> unused;
}

std::string format_number(const Field& field, const std::byte* value) {
    if (is_half(field)) return fmt::format("{:.4g}", load_number(field, value));
    return with_type(field, [&]<class T>(T typed) {
        std::memcpy(&typed, value + field.offset, sizeof typed);
        if constexpr (std::is_floating_point_v<T>)
            return fmt::format("{:.6g}", typed);
        else
            return std::to_string(typed);
    });
}

std::optional<Bytes> parse_number(const Field& field, std::string_view text) {
    if (field.kind == NumberKind::Bool) {
        const bool is_true = text == "true" || text == "1";
        if (!is_true && text != "false" && text != "0") return std::nullopt;
        return Bytes{static_cast<std::byte>(is_true)};
    }
    if (is_half(field)) {
        const Field wide{NumberKind::Float, 8};
        std::optional<Bytes> bytes = parse_number(wide, text);
        if (!bytes) return bytes;
        store_number({NumberKind::Float, 2}, load_number(wide, bytes->data()), bytes->data());
        bytes->resize(2);
        return bytes;
    }
    // Students copy literals such as 2.0f from their source.
    if (field.kind == NumberKind::Float && text.ends_with('f') && !text.ends_with("inf")) text.remove_suffix(1);
    return with_type(field, [&]<class T>(T typed) -> std::optional<Bytes> {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), typed);
        if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
        Bytes bytes(sizeof typed);
        std::memcpy(bytes.data(), &typed, sizeof typed);
        return bytes;
    });
}

}  // namespace gridlens
