#include "gpu/expression/evaluator.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <map>
#include <utility>

namespace gridlens::source {
namespace {

struct CannotEvaluate {};

constexpr int max_expression_depth = 200;

double to_real(Number number) {
    return std::visit([](auto value) { return static_cast<double>(value); }, number);
}

int precedence(const Token& token) {
    static const std::map<std::string_view, int> levels{
        {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5}, {"==", 6}, {"!=", 6}, {"<", 7},  {"<=", 7},
        {">", 7},  {">=", 7}, {"<<", 8}, {">>", 8}, {"+", 9}, {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
    const auto found = levels.find(token.text);
    return found == levels.end() ? 0 : found->second;
}

template <class T>
std::int64_t compare(std::string_view sign, T a, T b) {
    const bool holds = sign == "||"   ? a != 0 || b != 0
                       : sign == "&&" ? a != 0 && b != 0
                       : sign == "==" ? a == b
                       : sign == "!=" ? a != b
                       : sign == "<"  ? a < b
                       : sign == "<=" ? a <= b
                       : sign == ">"  ? a > b
                                      : a >= b;
    return holds ? 1 : 0;
}

std::int64_t apply_to_integers(std::string_view sign, std::int64_t a, std::int64_t b) {
    if (sign == "/" || sign == "%") {
        if (b == 0 || (b == -1 && a == INT64_MIN)) throw CannotEvaluate();
        return sign == "/" ? a / b : a % b;
    }
    if (sign == ">>") return a >> (b & 63);
    const auto x = static_cast<std::uint64_t>(a);
    const auto y = static_cast<std::uint64_t>(b);
    return static_cast<std::int64_t>(sign == "+"    ? x + y
                                     : sign == "-"  ? x - y
                                     : sign == "*"  ? x * y
                                     : sign == "<<" ? x << (y & 63)
                                     : sign == "&"  ? x & y
                                     : sign == "|"  ? x | y
                                                    : x ^ y);
}

Number combine(const Token& sign, Number left, Number right) {
    const bool are_integers = left.index() == 0 && right.index() == 0;
    const double a = to_real(left);
    const double b = to_real(right);
    if (sign.is_any({"||", "&&", "==", "!=", "<", "<=", ">", ">="}))
        return are_integers ? compare(sign.text, to_integer(left), to_integer(right)) : compare(sign.text, a, b);
    if (are_integers) return apply_to_integers(sign.text, to_integer(left), to_integer(right));
    if (!sign.is_any({"+", "-", "*", "/"})) throw CannotEvaluate();
    return sign.is("+") ? a + b : sign.is("-") ? a - b : sign.is("*") ? a * b : a / b;
}

Number read_literal(std::string_view written) {
    std::string text(written);
    std::erase(text, '\'');
    const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
    if (is_hex || text.find_first_of(".eE") == std::string::npos) {
        char* end = nullptr;
        const auto value = static_cast<std::int64_t>(std::strtoull(text.c_str(), &end, 0));
        if (std::string_view(end).find_first_not_of("uUlL") != std::string::npos) throw CannotEvaluate();
        return value;
    }
    double value = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), value).ptr;
    if (std::string_view(end).find_first_not_of("fFlL") != std::string::npos) throw CannotEvaluate();
    return value;
}

std::int64_t size_of(Tokens type) {
    for (const Token& word : type) {
        std::string_view name = word.text;
        const bool is_vector = name.back() >= '2' && name.back() <= '4';
        const int count = is_vector ? name.back() - '0' : 1;
        name.remove_suffix(is_vector ? 1 : 0);
        const Token base{Token::Word, name};
        if (base.is_any({"char", "uchar", "bool", "uint8_t", "int8_t"})) return count;
        if (base.is_any({"short", "ushort", "half", "__half", "uint16_t", "int16_t"})) return 2 * count;
        if (base.is("long")) return static_cast<int>(sizeof(long)) * count;
        if (base.is_any({"double", "size_t", "uint64_t", "int64_t"})) return 8 * count;
        if (base.is_any({"float", "int", "uint", "uint32_t", "int32_t"})) return 4 * count;
    }
    if (!contains(type, {"unsigned"})) throw CannotEvaluate();
    return 4;
}

Number converted(Tokens type, Number value) {
    return contains(type, {"float", "double"}) ? Number(to_real(value)) : Number(to_integer(value));
}

class Evaluator {
public:
    Evaluator(Tokens tokens, const NameLookup& names) : rest_(tokens), names_(names) {}

    Number whole() {
        const Number value = conditional();
        if (!rest_.empty()) throw CannotEvaluate();
        return value;
    }

private:
    Tokens take(std::size_t count = 1) {
        if (count > rest_.size()) throw CannotEvaluate();
        return std::exchange(rest_, rest_.subspan(count)).first(count);
    }
    bool accept(std::string_view text) { return !rest_.empty() && rest_[0].is(text) && !take().empty(); }
    void expect(std::string_view text) {
        if (!accept(text)) throw CannotEvaluate();
    }
    Tokens take_type() { return take(std::ranges::find_if_not(rest_, is_type_word) - rest_.begin()); }

    Number conditional() {
        const Number test = binary(1);
        if (!accept("?")) return test;
        if (++nesting_ > max_expression_depth) throw CannotEvaluate();
        const Number yes = conditional();
        expect(":");
        const Number no = conditional();
        --nesting_;
        return to_real(test) != 0 ? yes : no;
    }

    Number binary(int level) {
        Number left = unary();
        while (!rest_.empty() && precedence(rest_[0]) >= level) {
            const Token& sign = take()[0];
            left = combine(sign, left, binary(precedence(sign) + 1));
        }
        return left;
    }

    Number unary() {
        if (++nesting_ > max_expression_depth) throw CannotEvaluate();
        const Number value = accept("+")   ? unary()
                             : accept("-") ? combine({Token::Symbol, "-"}, 0, unary())
                             : accept("!") ? combine({Token::Symbol, "=="}, 0, unary())
                             : accept("~") ? combine({Token::Symbol, "^"}, -1, unary())
                                           : primary();
        --nesting_;
        return value;
    }

    Number bracketed() {
        const Number value = conditional();
        expect(")");
        return value;
    }

    Number primary() {
        if (accept("(")) {
            const Tokens type = until(rest_, {});
            if (type.empty() || !std::ranges::all_of(type, is_type_word)) return bracketed();
            take(type.size() + 1);
            return converted(type, unary());
        }
        const bool is_cast = accept("static_cast") && accept("<");
        if (const Tokens type = take_type(); !type.empty()) {
            if (is_cast) expect(">");
            expect("(");
            return converted(type, bracketed());
        }
        const Token& token = take()[0];
        if (token.kind == Token::Number) return read_literal(token.text);
        if (token.is_any({"true", "false"})) return token.is("true") ? 1 : 0;
        if (token.kind != Token::Word) throw CannotEvaluate();
        if (accept("(")) return call({Token::Word, token.text.substr(token.text.rfind(':') + 1)});
        const std::optional<Number> value = names_(token.text);
        if (!value) throw CannotEvaluate();
        return *value;
    }

    Number call(const Token& name) {
        if (name.is("sizeof")) return size_of(take(until(rest_, {}).size() + 1));
        if (name.is_any({"ceil", "ceilf"})) return std::ceil(to_real(bracketed()));
        if (name.is_any({"floor", "floorf"})) return std::floor(to_real(bracketed()));
        if (!name.is_any({"min", "max"})) throw CannotEvaluate();
        const Number first = conditional();
        expect(",");
        const Number second = bracketed();
        return (to_real(first) < to_real(second)) == name.is("min") ? first : second;
    }

    Tokens rest_;
    const NameLookup& names_;
    int nesting_ = 0;
};

}  // namespace

std::optional<Number> evaluate(Tokens tokens, const NameLookup& names) {
    try {
        return Evaluator(tokens, names).whole();
    } catch (const CannotEvaluate&) {
        return std::nullopt;
    }
}

std::optional<Number> evaluate(std::string_view text, const NameLookup& names) {
    return evaluate(tokenize(text), names);
}

std::int64_t to_integer(Number number) {
    if (const auto* whole = std::get_if<std::int64_t>(&number)) return *whole;
    const double real = std::get<double>(number);
    return std::isnan(real) ? 0 : static_cast<std::int64_t>(std::clamp(real, -9e18, 9e18));
}

std::string to_string(Number number) {
    return std::visit([](auto value) { return fmt::format("{}", value); }, number);
}

bool is_type_word(const Token& token) {
    return token.is_any({"int",     "unsigned", "signed",    "long",        "short",     "char",    "bool",
                         "float",   "double",   "size_t",    "std::size_t", "uint",      "int32_t", "uint32_t",
                         "int64_t", "uint64_t", "ptrdiff_t", "const",       "constexpr", "static",  "auto"});
}

}  // namespace gridlens::source
