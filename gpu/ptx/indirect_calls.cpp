#include <algorithm>
#include <set>

#include "gpu/ptx/expansion.h"
#include "gpu/ptx/rewriter.h"

// A pointer can only lead to a function whose address the module takes, in code or in a table of virtual functions. So
// the call becomes a chain of comparisons with those addresses, each with a direct call. A pointer that matches none
// traps. PTX allows no branch between a call and the accesses to its parameters, so each direct call has its own.

namespace gridlens::ptx {
namespace {

const Function* addressed_function(const Module& module, const Instruction& instruction) {
    const bool takes_address = instruction.opcode == Opcode::Mov && instruction.operands[1].kind == Operand::Symbol &&
                               !instruction.operands[1].name.starts_with('%');
    return takes_address ? module.function(instruction.operands[1].name) : nullptr;
}

/// In the module's order, so that the code is the same each time.
std::set<const Function*> addressed_functions(const Module& module) {
    std::set<const Function*> found;
    for (const Variable& variable : module.variables)
        for (const Relocation& relocation : variable.relocations) found.insert(module.function(relocation.symbol));
    for (const Function& function : module.functions)
        for (const Instruction& instruction : function.body) found.insert(addressed_function(module, instruction));
    std::erase_if(found, [](const Function* each) { return each == nullptr || each->is_entry; });
    return found;
}

/// The register that holds the callee's address, or null for any other instruction.
const Operand* called_pointer(const Instruction& instruction) {
    return instruction.opcode == Opcode::Call && !instruction.guard ? instruction.find(Operand::Register) : nullptr;
}

class CallExpander {
public:
    CallExpander(const Module& module, Function& function) : module_(module), function_(function), code_(function) {}

    void run() {
        for (const Instruction& instruction : function_.body)
            if (called_pointer(instruction) != nullptr)
                for (const Operand& group : instruction.operands)
                    for (const Operand& parameter : group.items) accesses_[parameter.value];
        if (std::ranges::none_of(function_.body, called_pointer)) return;
        for (const Instruction& instruction : function_.body)
            if (is_moved(instruction))
                accesses_[instruction.find(Operand::Address)->items[0].value].push_back(instruction);
        callees_ = addressed_functions(module_);
        code_.run([&](const Instruction& instruction) {
            if (called_pointer(instruction) == nullptr) return is_moved(instruction);
            emit_choice(instruction);
            return true;
        });
    }

private:
    [[nodiscard]] bool is_moved(const Instruction& instruction) const {
        if (!instruction.is({Opcode::Ld, Opcode::St})) return false;
        const Operand& base = instruction.find(Operand::Address)->items[0];
        return base.kind == Operand::Variable && accesses_.contains(base.value);
    }

    [[nodiscard]] bool fits(const Function& callee, const Call& call) const {
        const auto is_same_size = [&](std::size_t declared, const Operand& given) {
            return given.kind == Operand::Variable &&
                   callee.variables[declared].bytes == function_.variables[given.value].bytes &&
                   callee.variables[declared].is_array == function_.variables[given.value].is_array;
        };
        return std::ranges::equal(callee.parameters, call.arguments, is_same_size) &&
               std::ranges::equal(callee.results, call.results, is_same_size);
    }

    void emit_choice(const Instruction& instruction) {
        const Call call = as_call(instruction);
        std::vector<std::size_t> to_end;
        std::set<std::uint64_t> addresses;
        for (const Function* callee : callees_) {
            if (!fits(*callee, call)) continue;
            const std::uint64_t address = function_address(callee->name);
            // Two names with one number cannot be told apart. The call then stays as it is, and is refused.
            if (!addresses.insert(address).second) code_.emit(instruction);
            const std::size_t to_next = code_.jump_unless(
                code_.compute(Rewriter::truth, "setp.eq.u64",
                              {*called_pointer(instruction), Rewriter::number(static_cast<std::int64_t>(address))}));
            emit_call(*callee, call);
            to_end.push_back(code_.jump());
            code_.land(to_next);
        }
        code_.emit("trap", {});
        for (const std::size_t jump : to_end) code_.land(jump);
    }

    void emit_call(const Function& callee, const Call& call) {
        const Operand results = with_new_variables(call.results);
        const Operand arguments = with_new_variables(call.arguments);
        emit_accesses(call.arguments, arguments);
        std::vector<Operand> operands{{Operand::Symbol, 0, callee.name}, arguments};
        if (!call.results.empty()) operands.insert(operands.begin(), results);
        code_.emit("call", std::move(operands));
        emit_accesses(call.results, results);
    }

    Operand with_new_variables(std::vector<Operand> parameters) {
        for (Operand& parameter : parameters) {
            function_.variables.push_back(Variable(function_.variables[parameter.value]));
            parameter.value = std::ssize(function_.variables) - 1;
        }
        return {Operand::Group, 0, {}, std::move(parameters)};
    }

    void emit_accesses(const std::vector<Operand>& parameters, const Operand& copies) {
        for (std::size_t index = 0; index < parameters.size(); ++index)
            for (const Instruction& access : accesses_[parameters[index].value])
                code_.emit(access).operands[access.opcode == Opcode::Ld ? 1 : 0].items[0] = copies.items[index];
    }

    const Module& module_;
    Function& function_;
    Rewriter code_;
    std::set<const Function*> callees_;
    std::map<std::int64_t, std::vector<Instruction>> accesses_;  ///< For each parameter of an indirect call.
};

}  // namespace

void expand_indirect_calls(const Module& module, Function& function) {
    CallExpander(module, function).run();
    for (Instruction& instruction : function.body)
        if (const Function* addressed = addressed_function(module, instruction))
            instruction.operands[1] = Rewriter::number(static_cast<std::int64_t>(function_address(addressed->name)));
}

}  // namespace gridlens::ptx
