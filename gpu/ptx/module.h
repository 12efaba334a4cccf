#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/model/data_type.h"

namespace gridlens::ptx {

struct Type {
    enum Kind : std::uint8_t { Bits, Unsigned, Signed, Float, Predicate };
    Kind kind = Bits;
    std::uint8_t bytes = 4;

    bool operator==(const Type&) const = default;
    /// From a suffix such as `u32`.
    static std::optional<Type> named(std::string_view name);
    [[nodiscard]] std::string name() const;
};

enum class Space { Generic, Global, Constant, Shared, Local, Parameter };

/// From a suffix such as `shared`.
std::optional<Space> space_named(std::string_view name);

/// Scopes are resolved while parsing, so registers, a function's variables and labels are plain indices.
struct Operand {
    enum Kind {
        Register,  // `value` indexes Function::registers
        Variable,  // `value` indexes Function::variables
        Label,     // `value` indexes Function::body
        Symbol,    // a module's variable or function, or a special register: `name`
        Integer,
        Float32,  // `value` holds the bits
        Float64,
        Sink,     // _
        Address,  // [items[0] + value]
        Vector,   // {items}
        Group,    // (items)
        Pair,     // items[0] | items[1]
    };
    Kind kind = Integer;
    std::int64_t value = 0;
    std::string name{};
    std::vector<Operand> items{};
    bool negated = false;

    /// A vector's or pair's items, or else the operand alone.
    [[nodiscard]] std::vector<Operand> parts() const;
};

struct Location {
    int file = 0, line = 0, column = 0;
    int inlined_at = -1;  ///< Indexes Module::locations.
};

struct Instruction {
    std::string opcode;
    std::vector<std::string> modifiers;  ///< Without their dots, types included.
    std::vector<Operand> operands;
    std::optional<Operand> guard{};
    int location = -1;     ///< Indexes Module::locations.
    int nearest_line = 0;  ///< Once it is lowered: its line in the user's file, or else the one that leads to it.

    [[nodiscard]] bool has(std::string_view modifier) const;
    [[nodiscard]] bool is(std::initializer_list<std::string_view> opcodes) const;
    [[nodiscard]] std::vector<Type> types() const;
    [[nodiscard]] Space space() const;
    [[nodiscard]] std::uint32_t vector_width() const;
    [[nodiscard]] std::string full_name() const;
    /// The first operand of that kind, or null.
    [[nodiscard]] const Operand* find(Operand::Kind kind) const;
    // These index Function::registers. The guard counts as read.
    [[nodiscard]] std::vector<std::size_t> registers_written() const;
    [[nodiscard]] std::vector<std::size_t> registers_read() const;
};

struct Call {
    std::string callee;  ///< Empty for a call through a pointer.
    std::vector<Operand> results, arguments;
};

Call as_call(const Instruction& instruction);

/// A place in a variable's initial bytes that holds another symbol's address.
struct Relocation {
    std::uint64_t offset = 0;
    std::string symbol;
    std::int64_t addend = 0;
    std::uint32_t first_byte = 0, bytes = 8;  ///< Which bytes of the address go there.
};

struct Variable {
    std::string name;
    Space space = Space::Global;
    Type type;
    std::uint32_t alignment = 1;
    std::uint64_t bytes = 0;
    bool is_array = false;
    bool is_extern = false;
    Bytes initial;  ///< May be shorter than `bytes`; the rest is zero.
    std::vector<Relocation> relocations;
};

/// Whether it is the text of a string literal or an `assert`.
bool is_literal(const Variable& variable);

struct Function {
    std::string name;
    bool is_entry = false;
    std::vector<Type> registers;
    std::vector<Variable> variables;
    std::vector<std::size_t> results, parameters;  ///< Index `variables`.
    std::optional<std::uint64_t> max_threads;      ///< From `__launch_bounds__`.
    bool has_clusters = false;                     ///< From `__cluster_dims__`.
    std::vector<Instruction> body;                 ///< Ends with an unconditional `ret`.
    /// The names by which debug sections know the registers and labels outside any inner braces.
    std::map<std::string, std::size_t> register_names, labels;
};

struct Module {
    std::string version, target;
    std::vector<Variable> variables;
    std::vector<Function> functions;  ///< Only those with a body.
    std::vector<Location> locations;
    std::map<int, std::string> files;
    /// Debug sections. A symbol's 64-bit address reads as its place in `section_symbols` plus one, times 2³².
    std::map<std::string, Bytes> sections;
    std::vector<std::string> section_symbols;

    [[nodiscard]] const Function* function(std::string_view name) const;
    [[nodiscard]] const Variable* variable(std::string_view name) const;
    /// `Variable::initial`, with the addresses of other variables filled in.
    [[nodiscard]] Bytes initial_bytes(const Variable& of,
                                      const std::function<std::uint64_t(const Variable&)>& address_of) const;
};

}  // namespace gridlens::ptx
