#include "gpu/compile/debug_info.h"

#include <algorithm>

#include "gpu/compile/type_reader.h"

namespace gridlens::compile {
namespace {

using dwarf::Attribute;
using dwarf::Entry;
using dwarf::Location;
using dwarf::Tag;

constexpr std::size_t most_members = 16;

class VariableReader {
public:
    VariableReader(const ptx::Module& module, const TypeReader& types, KernelFunction& function)
        : module_(module), types_(types), code_(*module.function(function.code.name)), names_(function.names) {
        for (std::size_t at = 0; at < code_.body.size(); ++at) {
            const ptx::Instruction& instruction = code_.body[at];
            names_.columns.push_back(instruction.location < 0 ? 0 : module.locations[instruction.location].column);
            for (const std::size_t written : instruction.registers_written()) definitions_.emplace(written, at);
        }
    }

    void read_scope(const Entry& scope, std::size_t begin, std::size_t end) {
        if (scope.tag != Tag::Subprogram) {
            begin = label(dwarf::symbol_at(module_, scope[Attribute::LowPc].number)).value_or(begin);
            end = label(dwarf::symbol_at(module_, scope[Attribute::HighPc].number)).value_or(end);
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

private:
    [[nodiscard]] std::optional<std::size_t> label(const std::string& name) const {
        const auto found = code_.labels.find(name);
        return found == code_.labels.end() ? std::nullopt : std::optional(found->second);
    }

    void read_variable(const Entry& entry, std::size_t begin, std::size_t end) {
        const Entry& declared = types_.origin(entry);
        const std::string& name = declared[Attribute::Name].bytes;
        const std::vector<Location> locations = dwarf::read_locations(module_, entry);
        // Names with two underscores are the toolkit's own.
        if (name.empty() || name.starts_with("__") || locations.empty() ||
            types_.elements(declared).second.count() != 1)
            return;
        const std::vector<Parameter> members = types_.members(declared, name);
        if (members.size() > most_members) return;
        for (const Parameter& member : members) {
            if (member.is_pointer || member.type.fields.size() != 1) continue;
            Field field = member.type.fields[0];
            field.offset = 0;
            names_.variables.push_back({member.name, field, begin, end,
                                        static_cast<int>(declared[Attribute::DeclarationLine].number),
                                        entry.tag == Tag::FormalParameter});
            for (const Location& location : locations)
                if (location.kind == Location::Symbol)
                    add_memory_updates(location.name, location.value + member.offset);
                else if (members.size() == 1)
                    add_updates(location);
        }
    }

    void add(std::size_t at, Update::Holder holder, std::int64_t value, bool is_certain = true) {
        names_.updates.emplace(at, Update{names_.variables.size() - 1, holder, value, is_certain});
    }

    /// A list's ranges follow the text, not the flow, so each start counts as an assignment and the ends are ignored.
    void add_updates(const Location& location) {
        const std::optional<std::size_t> from = label(location.from);
        if (location.kind == Location::Constant)
            return add(from.value_or(names_.variables.back().begin), Update::Constant, location.value);
        const auto found = code_.register_names.find(location.name);
        if (found == code_.register_names.end()) return;
        const auto holder = static_cast<std::int64_t>(found->second);
        if (from) return add(*from, Update::Register, holder);
        for (auto [each, last] = definitions_.equal_range(found->second); each != last; ++each)
            add(each->second + 1, Update::Register, holder);
    }

    void add_memory_updates(const std::string& symbol, std::int64_t offset) {
        for (std::size_t place = 0; place < code_.parameters.size() && code_.is_entry && offset == 0; ++place)
            if (code_.variables[code_.parameters[place]].name == symbol)
                add(0, Update::KernelParameter, static_cast<std::int64_t>(place));
        const auto stack = code_.register_names.find("%SP");
        if (!symbol.starts_with("__local_depot") || stack == code_.register_names.end()) return;
        for (std::size_t at = 0; at < code_.body.size(); ++at) {
            const ptx::Instruction& instruction = code_.body[at];
            const std::optional<MemoryAccess> access = as_memory_access(instruction);
            if (instruction.opcode != "call" && (!access || access->access != rules::Store)) continue;
            const ptx::Operand* address = instruction.find(ptx::Operand::Address);
            const bool is_direct = access && address->items[0].kind == ptx::Operand::Register &&
                                   static_cast<std::size_t>(address->items[0].value) == stack->second;
            if (!is_direct || (address->value <= offset && offset < address->value + access->bytes))
                add(at + 1, Update::Frame, offset, is_direct);
        }
    }

    const ptx::Module& module_;
    const TypeReader& types_;
    const ptx::Function& code_;
    SourceVariables& names_;
    std::multimap<std::size_t, std::size_t> definitions_;  ///< Register to instruction.
};

void describe_array(KernelVariable& variable, const TypeReader& types, const Entry& entry) {
    auto [type, shape] = types.elements(entry);
    // The optimiser may have split or shrunk it.
    if (variable.memory != MemoryKind::DynamicShared && shape.count() * type.bytes != variable.bytes) return;
    variable.type = std::move(type);
    variable.shape = shape;
}

}  // namespace

void describe_arrays(const ptx::Module& debug_build, const dwarf::Entries& entries, Kernel& kernel) {
    const TypeReader types(entries);
    for (const auto& [offset, entry] : entries) {
        if (entry.tag != Tag::Variable) continue;
        const std::vector<Location> locations = dwarf::read_locations(debug_build, entry);
        const std::string& linked = entry[Attribute::MipsLinkageName].bytes;
        const std::string& symbol =
            locations.size() == 1 && locations[0].kind == Location::Symbol ? locations[0].name : linked;
        for (std::vector<KernelVariable>* variables : {&kernel.shared, &kernel.globals})
            for (KernelVariable& variable : *variables)
                if (variable.symbol == symbol) describe_array(variable, types, entry);
    }
}

void describe_variables(const ptx::Module& debug_build, const dwarf::Entries& entries, Kernel& kernel) {
    const TypeReader types(entries);
    for (KernelFunction& function : kernel.functions) {
        VariableReader reader(debug_build, types, function);
        for (const auto& [offset, entry] : entries)
            if (entry.tag == Tag::Subprogram &&
                function.code.labels.contains(dwarf::symbol_at(debug_build, entry[Attribute::LowPc].number)))
                reader.read_scope(entry, 0, function.code.body.size());
    }
}

}  // namespace gridlens::compile
