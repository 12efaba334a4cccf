#include "gpu/ptx/declaration_parser.h"

#include <algorithm>
#include <bit>
#include <charconv>

namespace gridlens::ptx {
namespace {

constexpr std::uint64_t max_variable_bytes = std::uint64_t{1} << 36;

void append(Bytes& bytes, std::uint64_t value, std::uint32_t size) {
    for (std::uint32_t byte = 0; byte < size; ++byte) bytes.push_back(static_cast<std::byte>(value >> (8 * byte)));
}

Relocation parse_relocation(Lexer& lexer, const Variable& variable) {
    Relocation relocation{variable.initial.size(), {}, 0, 0, variable.type.bytes};
    const bool generic = lexer.accept("generic");
    if (generic) lexer.expect("(");
    relocation.symbol = lexer.take(Token::Word);
    if (generic) lexer.expect(")");
    if (lexer.accept("+")) relocation.addend = lexer.integer();
    return relocation;
}

void parse_initial_value(Lexer& lexer, Variable& variable) {
    std::uint64_t bits = 0;
    if (lexer.peek().kind == Token::Word) {
        variable.relocations.push_back(parse_relocation(lexer, variable));
    } else {
        bits = literal_bits(parse_literal(lexer), variable.type);
        // `0xFF00(symbol)` selects one byte of an address.
        if (lexer.accept("(")) {
            variable.relocations.push_back(parse_relocation(lexer, variable));
            variable.relocations.back().first_byte = std::min(std::countr_zero(bits) / 8, 8 - variable.type.bytes);
            lexer.expect(")");
        }
    }
    append(variable.initial, bits, variable.type.bytes);
}

void parse_initialiser(Lexer& lexer, Variable& variable) {
    int depth = 0;
    do {
        while (lexer.accept("{")) ++depth;
        parse_initial_value(lexer, variable);
        while (depth > 0 && lexer.accept("}")) --depth;
    } while (depth > 0 && lexer.accept(","));
    if (depth != 0) lexer.fail();
    variable.bytes = std::max<std::uint64_t>(variable.bytes, variable.initial.size());
}

std::uint32_t parse_alignment(Lexer& lexer) {
    const auto alignment = static_cast<std::uint64_t>(lexer.integer());
    if (!std::has_single_bit(alignment) || alignment > 4096) lexer.fail();
    return static_cast<std::uint32_t>(alignment);
}

}  // namespace

Operand parse_literal(Lexer& lexer) {
    const bool negative = lexer.accept("-");
    const std::string_view text = lexer.peek().text;
    const char* const end = text.data() + text.size();
    const bool is_single = text.starts_with("0f") || text.starts_with("0F");
    if (is_single || text.starts_with("0d") || text.starts_with("0D")) {
        std::uint64_t bits = 0;
        if (std::from_chars(text.data() + 2, end, bits, 16).ptr != end) lexer.fail();
        lexer.take();
        if (negative) bits ^= std::uint64_t{1} << (is_single ? 31 : 63);
        return {is_single ? Operand::Float32 : Operand::Float64, static_cast<std::int64_t>(bits)};
    }
    if (text.find('.') != std::string_view::npos) {
        double value = 0;
        if (std::from_chars(text.data(), text.data() + text.size(), value).ptr != end) lexer.fail();
        lexer.take();
        return {Operand::Float64, std::bit_cast<std::int64_t>(negative ? -value : value)};
    }
    const auto value = static_cast<std::uint64_t>(lexer.integer());
    return {Operand::Integer, static_cast<std::int64_t>(negative ? 0 - value : value)};
}

std::uint64_t literal_bits(const Operand& literal, Type type) {
    const auto bits = static_cast<std::uint64_t>(literal.value);
    if (type.kind == Type::Predicate) return bits != 0 ? 1 : 0;
    if (type.kind != Type::Float || (literal.kind == Operand::Float32 && type.bytes == 4)) return bits;
    const double value = literal.kind == Operand::Float64   ? std::bit_cast<double>(bits)
                         : literal.kind == Operand::Float32 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                                            : static_cast<double>(literal.value);
    return type.bytes == 8 ? std::bit_cast<std::uint64_t>(value)
                           : std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

Variable parse_variable(Lexer& lexer) {
    Variable variable;
    std::uint32_t width = 1;
    bool typed = false;
    while (lexer.at_directive()) {
        const std::string_view word = lexer.take().text.substr(1);
        if (word == "align") {
            // An `.align` after the type describes what a pointer parameter points to, not the parameter itself.
            const std::uint32_t alignment = parse_alignment(lexer);
            if (!typed) variable.alignment = alignment;
        } else if (word == "attribute") {
            // The only other attribute is for code that runs on several devices at once.
            variable.is_managed = true;
            lexer.skip_past(")");
        } else if (word == "v2" || word == "v4") {
            width = word == "v2" ? 2 : 4;
        } else if (const auto type = Type::named(word)) {
            variable.type = *type;
            typed = true;
        } else if (const auto space = space_named(word); space && !typed) {
            variable.space = *space;
        }
    }
    if (!typed) lexer.fail();
    variable.name = lexer.take(Token::Word);
    variable.bytes = std::uint64_t{variable.type.bytes} * width;
    variable.alignment = std::max(variable.alignment, variable.type.bytes * width);
    variable.is_array = width > 1;
    while (lexer.accept("[")) {
        const auto length = static_cast<std::uint64_t>(lexer.at("]") ? 0 : lexer.integer());
        if (length != 0 && variable.bytes > max_variable_bytes / length) lexer.fail();
        variable.bytes *= length;
        variable.is_array = true;
        lexer.expect("]");
    }
    if (lexer.accept("=")) parse_initialiser(lexer, variable);
    return variable;
}

Bytes parse_section(Lexer& lexer, std::vector<std::string>& symbols) {
    Bytes bytes;
    lexer.expect("{");
    while (!lexer.accept("}")) {
        const std::string_view word = lexer.take(Token::Word);
        if (lexer.accept(":")) continue;
        const auto type = Type::named(word.substr(1));
        if (!type) lexer.fail();
        do {
            std::int64_t value = 0;
            if (lexer.peek().kind == Token::Word) {
                symbols.emplace_back(lexer.take().text);
                value = static_cast<std::int64_t>(symbols.size()) << 32;
                if (lexer.accept("+")) value += lexer.integer();
                if (lexer.accept("-")) lexer.take();
            } else {
                value = lexer.integer();
            }
            append(bytes, static_cast<std::uint64_t>(value), type->bytes);
        } while (lexer.accept(","));
    }
    return bytes;
}

}  // namespace gridlens::ptx
