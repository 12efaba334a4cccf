#include "gpu/ptx/parser.h"

#include <array>
#include <charconv>

#include "gpu/model/error.h"
#include "gpu/ptx/declaration_parser.h"
#include "gpu/ptx/lexer.h"
#include "gpu/ptx/scopes.h"

namespace gridlens::ptx {
namespace {

constexpr int max_operand_nesting = 4;

/// In a file's name, compilers write each byte beyond ASCII as a backslash and three octal digits.
std::string unescaped_name(std::string_view text) {
    std::string name;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned byte = static_cast<unsigned char>(text[at]);
        if (byte == '\\' && at + 1 < text.size()) {
            byte = static_cast<unsigned char>(text[++at]);
            const char* first = &text[at];
            const char* end = std::from_chars(first, first + text.substr(at, 3).size(), byte, 8).ptr;
            if (end != first) at += end - first - 1;
        }
        name += static_cast<char>(byte);
    }
    return name;
}

/// Checks the operands that later passes rely on. The rest is checked when an instruction is decoded.
bool has_expected_operands(const Instruction& instruction) {
    const std::vector<Operand>& operands = instruction.operands;
    const OpcodeInfo& info = instruction.info();
    if (info.loads() || info.stores()) {
        if (operands.size() < 2) return false;
        for (std::size_t index = 0; index < std::max(operands.size(), info.operands.size()); ++index)
            if (info.is_address(index) != (index < operands.size() && operands[index].kind == Operand::Address))
                return false;
    }
    if (instruction.is({Opcode::Mov, Opcode::Cvta})) return operands.size() == 2;
    return !instruction.is({Opcode::Set, Opcode::Setp}) || !instruction.modifiers.empty();
}

class Parser {
public:
    explicit Parser(std::string_view text) : lexer_(text) {}

    Module parse_module() {
        while (lexer_.peek().kind != Token::End) parse_directive();
        return std::move(module_);
    }

private:
    [[nodiscard]] bool at_variable() const {
        return lexer_.at_directive() && space_named(lexer_.peek().text.substr(1));
    }

    void parse_directive() {
        if (lexer_.accept(".version")) {
            module_.version = lexer_.take().text;
        } else if (lexer_.accept(".address_size")) {
            lexer_.take();
        } else if (lexer_.accept(".target")) {
            module_.target = lexer_.take(Token::Word);
            while (lexer_.accept(",")) lexer_.take(Token::Word);
        } else if (lexer_.accept(".file")) {
            const auto number = static_cast<int>(lexer_.integer());
            module_.files[number] = unescaped_name(lexer_.take(Token::String));
            while (lexer_.accept(",")) lexer_.integer();
        } else if (lexer_.accept(".section")) {
            const std::string name(lexer_.take(Token::Word));
            module_.sections[name] = parse_section(lexer_, module_.section_symbols);
        } else if (lexer_.accept(".pragma") || lexer_.accept(".alias")) {
            lexer_.skip_past(";");
        } else {
            parse_definition();
        }
    }

    void parse_definition() {
        const bool is_extern = lexer_.accept(".extern");
        while (lexer_.accept(".visible") || lexer_.accept(".weak") || lexer_.accept(".common")) continue;
        if (!at_variable()) return parse_function();
        module_.variables.push_back(parse_variable(lexer_));
        module_.variables.back().is_extern = is_extern;
        lexer_.expect(";");
    }

    void parse_function() {
        Function function;
        Scopes scopes(function);
        function.is_entry = lexer_.accept(".entry");
        if (!function.is_entry) lexer_.expect(".func");
        function.results = parse_parameters(scopes);
        function.name = lexer_.take(Token::Word);
        function.parameters = parse_parameters(scopes);
        parse_attributes(function);
        if (lexer_.accept(";")) return;
        lexer_.expect("{");
        location_ = -1;
        parse_body(scopes);
        function.body.push_back({Opcode::Ret, {}, {}});
        scopes.resolve_labels();
        module_.functions.push_back(std::move(function));
    }

    std::vector<std::size_t> parse_parameters(Scopes& scopes) {
        std::vector<std::size_t> parameters;
        if (!lexer_.accept("(")) return parameters;
        while (!lexer_.accept(")")) {
            if (!lexer_.at(".param")) lexer_.fail();
            parameters.push_back(scopes.declare(parse_variable(lexer_)));
            lexer_.accept(",");
        }
        return parameters;
    }

    void parse_attributes(Function& function) {
        while (lexer_.at_directive()) {
            const std::string_view name = lexer_.take().text;
            if (name == ".pragma") lexer_.skip_past(";");
            std::uint64_t product = 1;
            while (lexer_.peek().kind == Token::Number) {
                product *= static_cast<std::uint64_t>(lexer_.integer());
                lexer_.accept(",");
            }
            if (name == ".maxntid" || name == ".reqntid") function.max_threads = product;
            if (name == ".reqnctapercluster" || name == ".explicitcluster") function.has_clusters = true;
        }
    }

    void parse_body(Scopes& scopes) {
        for (;;) {
            if (lexer_.accept("{")) {
                scopes.open();
            } else if (lexer_.accept("}")) {
                if (!scopes.close()) return;
            } else if (lexer_.accept(".loc")) {
                parse_location();
            } else if (lexer_.accept(".reg")) {
                parse_registers(scopes);
            } else if (lexer_.peek().text.starts_with(".reg.")) {
                parse_register_names(scopes, lexer_.take().text.substr(5));
            } else if (at_variable()) {
                scopes.declare(parse_variable(lexer_));
                lexer_.expect(";");
            } else if (lexer_.at_directive()) {
                // Pragmas, and the prototypes and tables of indirect calls and jumps.
                lexer_.skip_past(";");
            } else if (!lexer_.accept(";")) {
                parse_statement(scopes);
            }
        }
    }

    void parse_registers(Scopes& scopes) { parse_register_names(scopes, lexer_.take(Token::Word).substr(1)); }

    void parse_register_names(Scopes& scopes, std::string_view type_name) {
        const auto type = Type::named(type_name == "f16x2" ? "b32" : type_name);
        if (!type) lexer_.fail();
        do {
            const std::string name(lexer_.take(Token::Word));
            const bool numbered = lexer_.accept("<");
            if (numbered) lexer_.skip_past(">");
            scopes.declare_register(name, *type, numbered);
        } while (lexer_.accept(","));
        lexer_.expect(";");
    }

    std::array<int, 3> parse_position() {
        std::array<int, 3> position{};
        for (int& part : position) part = static_cast<int>(lexer_.integer());
        return position;
    }

    void parse_location() {
        const std::array<int, 3> position = parse_position();
        Location location{position[0], position[1], position[2]};
        if (lexer_.accept(",")) {
            lexer_.skip_past("inlined_at");
            const std::array<int, 3> caller = parse_position();
            if (!latest_at_.contains(caller)) remember(caller, {caller[0], caller[1], caller[2]});
            location.inlined_at = latest_at_[caller];
        }
        // Line 0 marks code that the compiler made up; it stays with the line before.
        if (location.line != 0) location_ = remember(position, location);
    }

    int remember(const std::array<int, 3>& position, Location location) {
        module_.locations.push_back(location);
        return latest_at_[position] = static_cast<int>(module_.locations.size()) - 1;
    }

    void parse_statement(Scopes& scopes) {
        Instruction instruction;
        instruction.location = location_;
        if (lexer_.accept("@")) instruction.guard = parse_term(scopes, 0);
        std::string_view word = lexer_.take(Token::Word);
        if (!instruction.guard && lexer_.accept(":")) return scopes.declare_label(std::string(word));

        const std::string_view mnemonic = word.substr(0, word.find('.'));
        while (word.find('.') != std::string_view::npos) {
            word.remove_prefix(word.find('.') + 1);
            instruction.modifiers.emplace_back(word.substr(0, word.find('.')));
        }
        instruction.opcode = find_opcode(mnemonic, instruction.modifiers);
        if (instruction.opcode == Opcode::Unknown) instruction.unknown_mnemonic = mnemonic;
        const int line = lexer_.peek().line;
        instruction.operands = parse_operands(scopes, ";", 0);
        if (!has_expected_operands(instruction))
            throw Error(ErrorKind::BadPtx, {std::to_string(line), instruction.full_name()});
        scopes.append(std::move(instruction));
    }

    std::vector<Operand> parse_operands(Scopes& scopes, std::string_view closer, int nesting) {
        if (nesting > max_operand_nesting) lexer_.fail();
        std::vector<Operand> operands;
        if (lexer_.accept(closer)) return operands;
        do {
            Operand operand = parse_term(scopes, nesting);
            if (lexer_.accept("|")) operand = {Operand::Pair, 0, {}, {operand, parse_term(scopes, nesting)}};
            operands.push_back(std::move(operand));
        } while (lexer_.accept(","));
        lexer_.expect(closer);
        return operands;
    }

    Operand parse_term(Scopes& scopes, int nesting) {
        if (lexer_.accept("{")) return {Operand::Vector, 0, {}, parse_operands(scopes, "}", nesting + 1)};
        if (lexer_.accept("(")) return {Operand::Group, 0, {}, parse_operands(scopes, ")", nesting + 1)};
        if (!lexer_.accept("[")) return parse_simple_term(scopes);
        Operand address{Operand::Address, 0, {}, {parse_simple_term(scopes)}};
        if (lexer_.accept("+") || lexer_.at("-")) address.value = lexer_.integer();
        // Textures and surfaces add coordinates.
        lexer_.accept(",");
        for (Operand& extra : parse_operands(scopes, "]", nesting + 1)) address.items.push_back(std::move(extra));
        return address;
    }

    Operand parse_simple_term(Scopes& scopes) {
        if (lexer_.accept("_")) return {Operand::Sink};
        if (lexer_.accept("WARP_SZ")) return {Operand::Integer, 32};
        const bool negated = lexer_.accept("!");
        if (lexer_.peek().kind != Token::Word) return parse_literal(lexer_);
        Operand operand = scopes.look_up(std::string(lexer_.take().text));
        operand.negated = negated;
        return operand;
    }

    Lexer lexer_;
    Module module_;
    int location_ = -1;
    std::map<std::array<int, 3>, int> latest_at_;
};

}  // namespace

Module parse(std::string_view text) { return Parser(text).parse_module(); }

}  // namespace gridlens::ptx
