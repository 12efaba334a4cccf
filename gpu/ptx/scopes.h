#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

/// Turns the names in a function's nested braces into indices, so that nothing later has to know about scopes.
class Scopes {
public:
    explicit Scopes(Function& function) : function_(function), scopes_(1) {}

    void open();
    /// Returns false if this closed the function's outermost braces.
    bool close();

    std::size_t declare(Variable variable);
    /// `numbered` is for `%r<20>`, which declares `%r0` to `%r19`.
    void declare_register(const std::string& name, Type type, bool numbered);
    void declare_label(const std::string& name);
    void append(Instruction instruction);

    /// Returns the register or variable of that name that is in scope, or else a symbol.
    Operand look_up(const std::string& name);
    /// Call this at the end of the function, because a label can be used before it is declared.
    void resolve_labels();

private:
    struct Scope {
        int parent = -1;
        std::unordered_map<std::string, Operand> names{};
        std::unordered_map<std::string, Type> numbered_registers{};
        std::unordered_map<std::string, std::size_t> labels{};
    };

    Operand add_register(Scope& scope, const std::string& name, Type type);

    Function& function_;
    std::vector<Scope> scopes_;
    int current_ = 0;
    std::vector<int> scope_of_instruction_;
};

}  // namespace gridlens::ptx
