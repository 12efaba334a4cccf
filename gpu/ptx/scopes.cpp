#include "gpu/ptx/scopes.h"

namespace gridlens::ptx {

void Scopes::open() {
    scopes_.push_back({current_});
    current_ = static_cast<int>(scopes_.size()) - 1;
}

bool Scopes::close() {
    current_ = scopes_[current_].parent;
    return current_ >= 0;
}

std::size_t Scopes::declare(Variable variable) {
    const std::size_t index = function_.variables.size();
    scopes_[current_].names[variable.name] = {Operand::Variable, static_cast<std::int64_t>(index)};
    function_.variables.push_back(std::move(variable));
    return index;
}

void Scopes::declare_register(const std::string& name, Type type, bool numbered) {
    if (numbered)
        scopes_[current_].numbered_registers[name] = type;
    else
        add_register(scopes_[current_], name, type);
}

Operand Scopes::add_register(Scope& scope, const std::string& name, Type type) {
    if (scope.parent < 0) function_.register_names[name] = function_.registers.size();
    function_.registers.push_back(type);
    return scope.names[name] = {Operand::Register, static_cast<std::int64_t>(function_.registers.size()) - 1};
}

void Scopes::declare_label(const std::string& name) {
    function_.labels[name] = scopes_[current_].labels[name] = function_.body.size();
}

void Scopes::append(Instruction instruction) {
    function_.body.push_back(std::move(instruction));
    scope_of_instruction_.push_back(current_);
}

Operand Scopes::look_up(const std::string& name) {
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    for (int index = current_; index >= 0; index = scopes_[index].parent) {
        Scope& scope = scopes_[index];
        if (const auto found = scope.names.find(name); found != scope.names.end()) return found->second;
        const auto family = scope.numbered_registers.find(stem);
        if (family != scope.numbered_registers.end() && stem != name) return add_register(scope, name, family->second);
    }
    return {Operand::Symbol, 0, name};
}

void Scopes::resolve_labels() {
    for (std::size_t at = 0; at < scope_of_instruction_.size(); ++at) {
        Instruction& instruction = function_.body[at];
        if (instruction.opcode != Opcode::Bra || instruction.operands.size() != 1) continue;
        Operand& target = instruction.operands[0];
        for (int index = scope_of_instruction_[at]; index >= 0; index = scopes_[index].parent) {
            const auto found = scopes_[index].labels.find(target.name);
            if (found == scopes_[index].labels.end()) continue;
            target = {Operand::Label, static_cast<std::int64_t>(found->second)};
            break;
        }
    }
}

}  // namespace gridlens::ptx
