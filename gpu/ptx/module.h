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
#include "gpu/ptx/instruction_table.h"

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

    /// Returns the items of a vector or a pair, or else the operand alone.
    [[nodiscard]] std::vector<Operand> parts() const;
};

struct Location {
    int file = 0, line = 0, column = 0;
    int inlined_at = -1;  ///< Indexes Module::locations.
};

/// What an instruction stands for, if it comes from the expansion of `cp.async` and its relatives.
enum class AsyncRole : std::uint8_t {
    None,
    Store,   ///< It stores the copied bytes.
    Commit,  ///< It closes the thread's current group of copies.
    Wait,    ///< It waits for all groups but the newest. Its second operand is how many of those may stay pending.
};

/// What an instruction stands for, if it comes from the expansion of a matrix instruction.
struct FragmentRole {
    enum Kind : std::uint8_t {
        None,
        OwnElements,     ///< Each lane accesses the elements that it holds.
        Rows,            ///< Each lane accesses a row of an 8 x 8 matrix, of which four lanes hold a pair each.
        TransposedRows,  ///< The same, but four lanes hold each column.
        Product,         ///< It adds one term to a sum.
    };
    Kind kind = None;
    /// For an access: this lane's address is `rows_down` rows of the matrix in memory after that of lane 0.
    std::uint8_t lower_lane = 0, rows_down = 0;
};

struct Instruction {
    Opcode opcode = Opcode::Unknown;
    std::vector<std::string> modifiers;  ///< Without their dots, types included.
    std::vector<Operand> operands;
    std::optional<Operand> guard{};
    int location = -1;  ///< Indexes Module::locations.
    /// Set by lowering: its line in the user's file, or else the user's line that leads to it.
    int nearest_line = 0;
    std::string unknown_mnemonic{};  ///< For `Opcode::Unknown`.
    AsyncRole async_role = AsyncRole::None;
    FragmentRole fragment_role{};

    [[nodiscard]] const OpcodeInfo& info() const { return info_of(opcode); }
    [[nodiscard]] bool has(std::string_view modifier) const;
    [[nodiscard]] bool is(std::initializer_list<Opcode> opcodes) const;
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

/// The number that stands for a function's address. It depends only on the name, so a pointer that one launch has
/// stored is good in the next.
std::uint64_t function_address(std::string_view name);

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
    bool is_managed = false;
    Bytes initial;  ///< The initial value. If it is shorter than `bytes`, the rest is zero.
    std::vector<Relocation> relocations;
};

/// Whether the variable holds the text of a string literal or of an `assert`.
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
    /// Registers and labels by the names that the debug sections use. Registers in inner braces are left out.
    std::map<std::string, std::size_t> register_names, labels;
};

struct Module {
    std::string version, target;
    std::vector<Variable> variables;
    std::vector<Function> functions;  ///< Only those with a body.
    std::vector<Location> locations;
    std::map<int, std::string> files;
    /// The debug sections, by name. A symbol has no address yet, so a reference to one is stored as the 64-bit number
    /// `(i + 1) << 32` plus any offset, where `i` indexes `section_symbols`.
    std::map<std::string, Bytes> sections;
    std::vector<std::string> section_symbols;

    [[nodiscard]] const Function* function(std::string_view name) const;
    [[nodiscard]] const Variable* variable(std::string_view name) const;
    /// `Variable::initial`, with the addresses of other variables filled in.
    [[nodiscard]] Bytes initial_bytes(const Variable& of,
                                      const std::function<std::uint64_t(const Variable&)>& address_of) const;
};

}  // namespace gridlens::ptx
