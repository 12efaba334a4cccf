#include "gpu/steps/worked_value.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gpu/compile/names.h"
#include "gpu/steps/value_links.h"

namespace gridlens::steps {
namespace {

using ptx::Opcode;
using replay::Node;

constexpr int formula_digits = 5;

/// How tightly an operator binds, as in C++.
enum Precedence { BitOr, BitXor, BitAnd, Shift, Sum, Product, Atom };

struct Formula {
    std::vector<Term> terms;
    Precedence precedence = Atom;

    void append(const Formula& part, Precedence least) {
        if (part.precedence < least) terms.push_back({"("});
        terms.insert(terms.end(), part.terms.begin(), part.terms.end());
        if (part.precedence < least) terms.push_back({")"});
    }
};

/// A value as the instruction that uses it sees it.
struct Value {
    Node node = replay::no_node;
    Field field;
    std::uint64_t bits = 0;

    [[nodiscard]] double number() const { return load_number(field, reinterpret_cast<const std::byte*>(&bits)); }
};

Field field_for(ptx::Type type) {
    return {type.kind == ptx::Type::Float    ? NumberKind::Float
            : type.kind == ptx::Type::Signed ? NumberKind::Signed
                                             : NumberKind::Unsigned,
            type.bytes};
}

std::optional<std::pair<const char*, Precedence>> operator_of(const ptx::Instruction& instruction) {
    if (instruction.has("hi")) return std::nullopt;
    switch (instruction.opcode) {
    case Opcode::Add: return std::pair(" + ", Sum);
    case Opcode::Sub: return std::pair(" - ", Sum);
    case Opcode::Mul: return std::pair("*", Product);
    case Opcode::Div: return std::pair("/", Product);
    case Opcode::Rem: return std::pair(" % ", Product);
    case Opcode::Shl: return std::pair(" << ", Shift);
    case Opcode::Shr: return std::pair(" >> ", Shift);
    case Opcode::And: return std::pair(" & ", BitAnd);
    case Opcode::Or: return std::pair(" | ", BitOr);
    case Opcode::Xor: return std::pair(" ^ ", BitXor);
    default: return std::nullopt;
    }
}

Formula joined(const Formula& left, const char* symbol, const Formula& right, Precedence precedence) {
    // A sum starts at zero, which nobody writes down.
    if (std::string_view(symbol) == " + " && left.terms.size() == 1 && left.terms[0].text == "0") return right;
    Formula whole{{}, precedence};
    whole.append(left, precedence);
    whole.terms.push_back({symbol});
    whole.append(right, static_cast<Precedence>(precedence + 1));
    return whole;
}

Formula called(const std::string& name, const std::vector<Formula>& arguments) {
    Formula whole{{{name + '('}}};
    for (const Formula& argument : arguments) {
        if (&argument != arguments.data()) whole.terms.push_back({", "});
        whole.append(argument, BitOr);
    }
    whole.terms.push_back({")"});
    return whole;
}

class FormulaWriter {
public:
    FormulaWriter(const BlockRun& run, std::optional<AccessIndex> since, int most_values)
        : run_(run), since_(since), values_left_(most_values) {}

    Formula of_write(AccessIndex index) {
        const Access& write = run_.accesses[index];
        const Value value{write.node, run_.field_of(write), write.bits};

        if (!run_.array_of(index).is_memory() || write.node == replay::no_node) return of_value(value, index);
        return of_value({input_of(write.node), value.field, value.bits}, index);
    }

private:
    /// The node behind that operand, or with none, behind the first edge that carries data.
    [[nodiscard]] Node input_of(Node node, std::optional<std::size_t> operand = {}) const {
        const replay::Event& event = run_.log.events[node / warp_size];
        for (std::uint32_t index = 0; index < event.edge_count; ++index)
            if (const replay::Edge& edge = run_.log.edges[event.first_edge + index];
                edge.kind == replay::Edge::Data && edge.operand == operand.value_or(edge.operand))
                return follow_edge(run_.log, event, edge, node % warp_size);
        return replay::no_node;
    }

    [[nodiscard]] std::vector<Value> operands_of(Node node, const Operation& operation) const {
        const ptx::Instruction& instruction = *operation.instruction;
        const std::vector<ptx::Type> types = instruction.types();
        const std::size_t count = instruction.operands.size() - 1;
        const emulator::Mask earlier =
            run_.log.events[node / warp_size].lanes & (emulator::lane_bits[node % warp_size] - 1);
        std::vector<Value> operands;
        for (std::size_t index = 0; index < count && !types.empty(); ++index)
            operands.push_back({input_of(node, index + 1), field_for(types.back()),
                                run_.operand_values[operation.first_value + std::popcount(earlier) * count + index]});
        return operands;
    }

    Formula number(const Value& value) {
        --values_left_;
        return {{{short_number(value.field, value.bits, formula_digits)}}};
    }

    Formula of_access(AccessIndex index) {
        const Access& access = run_.accesses[index];
        AccessIndex origin = index;
        for (const Input input : run_.inputs_of(index))
            if (!access.writes && !input.is_address && !since_ && run_.accesses[input.access].bytes == access.bytes)
                origin = input.access;
        const Access& write = run_.accesses[origin];
        const bool has_write = access.writes || origin != index;
        const bool is_row = since_ && run_.array_of(index).role == Array::Shuffled;
        // A long sum is a deep recursion, which ends because each of its terms spends a value first.
        if (has_write && !is_row && origin >= since_.value_or(0) && values_left_ > 1 && !write.is_atomic &&
            !write.is_unset && ++replaced_ < most_replacements)
            return of_write(origin);
        --values_left_;
        return {{{"", index}}};
    }

    /// A small struct is copied as one word, and its members are then read from the copy. So those, such as `pixel.x`,
    /// stand for themselves.
    [[nodiscard]] std::optional<AccessIndex> member_holding(Node node, AccessIndex consumer) const {
        const replay::Event& event = run_.log.events[node / warp_size];
        if (event.kind != replay::Event::Load) return std::nullopt;
        const replay::LoggedPlace place = run_.log.place_of(event, node % warp_size);
        for (std::uint32_t index = 0; index < run_.arrays.size() && place.region == rules::local_region; ++index) {
            const Array& member = run_.arrays[index];
            if (member.is_drawn() || member.frame_offset != place.offset || member.type.bytes != event.bytes ||
                member.name.find('.') == std::string::npos)
                continue;
            const auto writes = run_.writes_to({index, run_.accesses[consumer].thread}, consumer);
            if (!writes.empty() && run_.accesses[writes.back()].node == input_of(node)) return writes.back();
        }
        return std::nullopt;
    }

    Formula of_value(const Value& value, AccessIndex consumer) {
        if (value.node == replay::no_node) return number(value);
        if (const auto member = member_holding(value.node, consumer)) {
            --values_left_;
            return {{{"", member}}};
        }
        if (const auto holder = run_.holder_of(value.node, consumer)) {
            // The value may be only a part of what was read, and then the read's name would show another number.
            const Access& held = run_.accesses[*holder];
            const std::uint64_t low_bytes =
                ~std::uint64_t{0} >> (64 - 8 * std::min<std::uint32_t>(held.bytes, value.field.bytes));
            return ((held.bits ^ value.bits) & low_bytes) == 0 ? of_access(*holder) : number(value);
        }
        if (values_left_ <= 0 || ++replaced_ >= most_replacements) return number(value);
        const auto operation = run_.operations.find(value.node / warp_size);
        if (operation != run_.operations.end()) return of_operation(value, operation->second, consumer);
        // Shuffles and local memory pass a value on as it is. A vote is no such event, and has none of its inputs.
        const bool passes_on = run_.log.events[value.node / warp_size].kind != replay::Event::Compute;
        return passes_on ? of_value({input_of(value.node), value.field, value.bits}, consumer) : number(value);
    }

    /// The values that the toolkit's function was called with, as far as they come from data.
    void find_arguments(const Value& value, const KernelFunction* library, AccessIndex consumer, std::set<Node>& seen,
                        std::vector<Value>& arguments) const {
        if (value.node == replay::no_node || !seen.insert(value.node).second) return;
        const auto operation = run_.operations.find(value.node / warp_size);
        if (operation == run_.operations.end() || operation->second.library != library ||
            (seen.size() > 1 && run_.holder_of(value.node, consumer)))
            return arguments.push_back(value);
        if (operation->second.instruction->opcode == Opcode::Selp)
            return find_arguments({input_of(value.node), value.field, value.bits}, library, consumer, seen, arguments);
        for (const Value& operand : operands_of(value.node, operation->second))
            find_arguments(operand, library, consumer, seen, arguments);
    }

    Formula of_library_call(const Value& value, const KernelFunction& library, AccessIndex consumer) {
        std::set<Node> seen;
        std::vector<Value> found;
        find_arguments(value, &library, consumer, seen, found);
        std::vector<Formula> arguments;
        arguments.reserve(found.size() + 1);
        for (const Value& argument : found) arguments.push_back(of_value(argument, consumer));
        if (found.size() < library.code.parameters.size()) arguments.push_back({{{"…"}}});
        // The name of a template's instance starts with its return type.
        const std::string name = compile::function_name(library.code.name);
        return called(name.substr(name.rfind(' ', name.find('<')) + 1), arguments);
    }

    Formula of_operation(const Value& value, const Operation& operation, AccessIndex consumer) {
        const ptx::Instruction& instruction = *operation.instruction;
        const std::vector<Value> operands = operands_of(value.node, operation);
        if (operands.empty() || instruction.has("f16x2")) return number(value);
        if (instruction.is({Opcode::Selp, Opcode::Ld, Opcode::Mov})) {
            const bool has_one_input =
                instruction.opcode == Opcode::Selp || run_.log.events[value.node / warp_size].edge_count == 1;
            return has_one_input ? of_value({input_of(value.node), value.field, value.bits}, consumer) : number(value);
        }
        // A tensor core's factors are unpacked from fragments, by steps that are not the user's.
        if (instruction.fragment_role.kind == ptx::FragmentRole::Product) {
            const Formula product = joined(number(operands[0]), "*", number(operands[1]), Product);
            return joined(of_value(operands[2], consumer), " + ", product, Sum);
        }
        // Widening a number, or masking it to its own width, does not change it.
        const bool is_mask = instruction.opcode == Opcode::And && operands[1].node == replay::no_node &&
                             (operands[1].bits == 0xff || operands[1].bits == 0xffff);
        if ((instruction.opcode == Opcode::Cvt || is_mask) && operands[0].number() == value.number())
            return of_value(operands[0], consumer);
        if (operation.library != nullptr && !instruction.is({Opcode::Min, Opcode::Max, Opcode::Abs, Opcode::Sqrt}))
            return of_library_call(value, *operation.library, consumer);
        if (instruction.is({Opcode::Fma, Opcode::Mad}) && !instruction.has("hi")) {
            const Formula left = of_value(operands[0], consumer);
            const Formula product = joined(left, "*", of_value(operands[1], consumer), Product);
            return joined(of_value(operands[2], consumer), " + ", product, Sum);
        }
        if (const auto symbol = operator_of(instruction)) {
            const Formula right = of_value(operands[1], consumer);
            return joined(of_value(operands[0], consumer), symbol->first, right, symbol->second);
        }
        if (instruction.is({Opcode::Neg, Opcode::Not})) {
            Formula negated{{{instruction.opcode == Opcode::Neg ? "-" : "~"}}};
            negated.append(of_value(operands[0], consumer), Atom);
            return negated;
        }
        if (instruction.opcode == Opcode::Cvt) {
            const ptx::Type made = instruction.types().front();
            const double range = std::ldexp(1, 8 * made.bytes);
            // An integer that fits keeps its bits, and is only read with another sign or width.
            if (made.kind != ptx::Type::Float && operands[0].field.kind != NumberKind::Float &&
                operands[0].number() < range && operands[0].number() >= -range / 2)
                return of_value(operands[0], consumer);
            const char* name = made.kind == ptx::Type::Float ? "float"
                               : made.bytes == 1             ? "char"
                               : made.bytes == 2             ? "short"
                                                             : "int";
            return called(name, {of_value(operands[0], consumer)});
        }
        if (instruction.info().family != ptx::Family::Arithmetic) return number(value);
        std::vector<Formula> arguments(operands.size());
        for (std::size_t index = operands.size(); index-- > 0;) arguments[index] = of_value(operands[index], consumer);
        return called(std::string(instruction.info().mnemonic()), arguments);
    }

    /// Bounds the depth of the recursion, also where no value is spent, as in a long chain of copies.
    static constexpr int most_replacements = 1000;

    const BlockRun& run_;
    std::optional<AccessIndex> since_;
    int values_left_, replaced_ = 0;
};

}  // namespace

std::vector<Term> work_out(const BlockRun& run, AccessIndex write, std::optional<AccessIndex> since, int most_values) {
    return FormulaWriter(run, since, most_values).of_write(write).terms;
}

std::string short_number(const Field& field, std::uint64_t bits, int digits) {
    const auto* bytes = reinterpret_cast<const std::byte*>(&bits);
    if (field.kind != NumberKind::Float) return format_number(field, bytes);
    const double number = load_number(field, bytes);
    const bool is_long_whole = std::abs(number) < 1e7 && std::abs(number) >= std::pow(10, digits);
    return is_long_whole ? fmt::format("{:.0f}", number) : fmt::format("{:.{}g}", number, digits);
}

}  // namespace gridlens::steps
