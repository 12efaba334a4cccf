#include "gpu/lower/debug_info.h"

#include <algorithm>

#include "gpu/compile/type_reader.h"
#include "gpu/lower/expanded_function.h"

namespace gridlens {
namespace {

using compile::dwarf::Attribute;
using compile::dwarf::Entry;
using compile::dwarf::Tag;
using compile::dwarf::VariableLocation;

constexpr std::size_t most_members = 16;

class VariableReader {
public:
    VariableReader(const ptx::Module& module, const compile::TypeReader& types, KernelFunction& function)
        : module_(module),
          types_(types),
          code_(expanded_function(module, *module.function(function.code.name))),
          accesses_(function.accesses),
          names_(function.names) {
        for (std::size_t at = 0; at < code_.body.size(); ++at) {
            const ptx::Instruction& instruction = code_.body[at];
            names_.columns.push_back(instruction.location < 0 ? 0 : module.locations[instruction.location].column);
            for (const std::size_t written : instruction.registers_written()) definitions_.emplace(written, at);
        }
    }

    void read_scope(const Entry& scope, std::size_t begin, std::size_t end) {
        if (scope.tag != Tag::Subprogram) {
            begin = label(compile::dwarf::symbol_at(module_, scope[Attribute::LowPc].number)).value_or(begin);
            end = label(compile::dwarf::symbol_at(module_, scope[Attribute::HighPc].number)).value_or(end);
        }
        for (const bool inner : {false, true}) {
            for (const std::uint64_t child : scope.children) {
                const Entry& entry = types_.at(child);
                if (inner && (entry.tag == Tag::LexicalBlock || entry.tag == Tag::InlinedCall))
                    read_scope(entry, begin, end);
                if (!inner && (entry.tag == Tag::Variable || entry.tag == Tag::FormalParameter))
                    read_variable(entry, begin, end);
            }
        }
    }

    /// Finds the copies of registers that may not have been written, and names each after the variable that it flows
    /// into. Such a register is written by nothing, or only by copies at the ends of some paths. Call it once the
    /// variables have been read.
    void find_unset_copies() {
        std::multimap<std::int64_t, std::int64_t> copies;  // From register to register.
        std::map<std::int64_t, std::size_t> variables;     // By register.
        for (const ptx::Instruction& instruction : code_.body)
            if (is_register_copy(instruction))
                copies.emplace(instruction.operands[1].value, instruction.operands[0].value);
        for (const auto& [at, update] : names_.updates)
            if (update.holder == VariableUpdate::Register) variables.try_emplace(update.value, update.variable);
        for (std::size_t at = 0; at < code_.body.size(); ++at) {
            const ptx::Instruction& instruction = code_.body[at];
            if (!is_register_copy(instruction)) continue;
            const auto [first, end] = definitions_.equal_range(instruction.operands[1].value);
            if (!std::all_of(first, end, [&](const auto& each) { return is_register_copy(code_.body[each.second]); }))
                continue;
            std::vector<std::int64_t> reached{instruction.operands[0].value};
            for (std::size_t next = 0; next < reached.size() && !names_.unset_copies.contains(at); ++next) {
                if (variables.contains(reached[next])) names_.unset_copies[at] = variables[reached[next]];
                for (auto [copy, last] = copies.equal_range(reached[next]); copy != last; ++copy)
                    if (std::ranges::count(reached, copy->second) == 0) reached.push_back(copy->second);
            }
        }
    }

private:
    static bool is_register_copy(const ptx::Instruction& instruction) {
        return instruction.opcode == ptx::Opcode::Mov && instruction.operands[0].kind == ptx::Operand::Register &&
               instruction.operands[1].kind == ptx::Operand::Register;
    }

    [[nodiscard]] std::optional<std::size_t> label(const std::string& name) const {
        const auto found = code_.labels.find(name);
        return found == code_.labels.end() ? std::nullopt : std::optional(found->second);
    }

    void read_variable(const Entry& entry, std::size_t begin, std::size_t end) {
        const Entry& declared = types_.origin(entry);
        const std::string& name = declared[Attribute::Name].bytes;
        const std::vector<VariableLocation> locations = compile::dwarf::read_locations(module_, entry);
        // Names with two underscores are the toolkit's own.
        if (name.empty() || name.starts_with("__") || locations.empty()) return;
        const auto [type, shape] = types_.elements(declared);
        if (locations[0].name.starts_with("__local_depot") && shape.count() != 0 && type.bytes != 0)
            names_.frame_variables.push_back({name, static_cast<int>(declared[Attribute::DeclarationLine].number),
                                              locations[0].value, type.bytes, shape,
                                              type.fields.size() == 1 && type.fields[0].name.empty(), type});
        if (shape.count() != 1) return;
        const std::vector<Parameter> members = types_.members(declared, name);
        if (members.size() > most_members) return;
        for (const Parameter& member : members) {
            if (member.is_pointer || member.type.fields.size() != 1) continue;
            Field field = member.type.fields[0];
            field.offset = 0;
            names_.variables.push_back({member.name, field, begin, end,
                                        static_cast<int>(declared[Attribute::DeclarationLine].number),
                                        entry.tag == Tag::FormalParameter});
            for (const VariableLocation& location : locations)
                if (location.kind == VariableLocation::Symbol)
                    add_memory_updates(location.name, location.value + member.offset);
                else if (members.size() == 1)
                    add_updates(location);
        }
    }

    void add(std::size_t at, VariableUpdate::Holder holder, std::int64_t value, bool is_certain = true) {
        names_.updates.emplace(at, VariableUpdate{names_.variables.size() - 1, holder, value, is_certain});
    }

    /// The ranges of a DWARF location list follow the order of the text, not the control flow. So the start of each
    /// range is treated as an assignment, and the ends are ignored.
    void add_updates(const VariableLocation& location) {
        const std::optional<std::size_t> from = label(location.from);
        if (location.kind == VariableLocation::Constant)
            return add(from.value_or(names_.variables.back().begin), VariableUpdate::Constant, location.value);
        const auto found = code_.register_names.find(location.name);
        if (found == code_.register_names.end()) return;
        const auto holder = static_cast<std::int64_t>(found->second);
        if (from) return add(*from, VariableUpdate::Register, holder);
        for (auto [each, last] = definitions_.equal_range(found->second); each != last; ++each)
            add(each->second + 1, VariableUpdate::Register, holder);
    }

    void add_memory_updates(const std::string& symbol, std::int64_t offset) {
        for (std::size_t place = 0; place < code_.parameters.size() && code_.is_entry && offset == 0; ++place)
            if (code_.variables[code_.parameters[place]].name == symbol)
                add(0, VariableUpdate::KernelParameter, static_cast<std::int64_t>(place));
        const auto stack = code_.register_names.find("%SP");
        if (!symbol.starts_with("__local_depot") || stack == code_.register_names.end()) return;
        for (std::size_t at = 0; at < code_.body.size(); ++at) {
            const ptx::Instruction& instruction = code_.body[at];
            if (instruction.opcode == ptx::Opcode::Call) add(at + 1, VariableUpdate::Frame, offset, false);
            for (const MemoryAccess& access : accesses_[at]) {
                if (access.info.access() != rules::Store) continue;
                const ptx::Operand& address = instruction.operands[access.operand];
                const bool is_direct = address.items[0].kind == ptx::Operand::Register &&
                                       static_cast<std::size_t>(address.items[0].value) == stack->second;
                if (!is_direct || (address.value <= offset && offset < address.value + access.info.bytes()))
                    add(at + 1, VariableUpdate::Frame, offset, is_direct);
            }
        }
    }

    const ptx::Module& module_;
    const compile::TypeReader& types_;
    /// The code with its symbols, which the lowering replaces, and with each instruction at its lowered place.
    const ptx::Function code_;

    const std::vector<std::vector<MemoryAccess>>& accesses_;
    SourceVariables& names_;
    std::multimap<std::size_t, std::size_t> definitions_;  ///< Register to instruction.
};

void describe_array(KernelVariable& variable, const compile::TypeReader& types, const Entry& entry) {
    auto [type, shape] = types.elements(entry);
    // The optimiser may have split or shrunk the array, and then the declared shape no longer describes it.
    if (variable.memory != MemoryKind::DynamicShared && shape.count() * type.bytes != variable.bytes) return;
    variable.type = std::move(type);
    variable.shape = shape;
}

}  // namespace

void describe_arrays(const ptx::Module& debug_build, const compile::dwarf::Entries& entries, Kernel& kernel) {
    const compile::TypeReader types(entries);
    for (const auto& [offset, entry] : entries) {
        if (entry.tag != Tag::Variable) continue;
        const std::vector<VariableLocation> locations = compile::dwarf::read_locations(debug_build, entry);
        const std::string& linked = entry[Attribute::MipsLinkageName].bytes;
        const std::string& symbol =
            locations.size() == 1 && locations[0].kind == VariableLocation::Symbol ? locations[0].name : linked;
        for (std::vector<KernelVariable>* variables : {&kernel.shared, &kernel.globals})
            for (KernelVariable& variable : *variables)
                if (variable.symbol == symbol) describe_array(variable, types, entry);
    }
}

void describe_variables(const ptx::Module& debug_build, const compile::dwarf::Entries& entries, Kernel& kernel) {
    const compile::TypeReader types(entries);
    for (KernelFunction& function : kernel.functions) {
        VariableReader reader(debug_build, types, function);
        for (const auto& [offset, entry] : entries)
            if (entry.tag == Tag::Subprogram &&
                function.code.labels.contains(compile::dwarf::symbol_at(debug_build, entry[Attribute::LowPc].number)))
                reader.read_scope(entry, 0, function.code.body.size());
        reader.find_unset_copies();
    }
}

}  // namespace gridlens
