#include "gpu/compile/signature.h"

#include <map>
#include <set>

#include "gpu/compile/type_reader.h"
#include "gpu/model/error.h"

namespace gridlens::compile {
namespace {

using ptx::Opcode;
using ptx::Operand;

/// Follows each 64-bit parameter through copies and sums, to the addresses that it ends up in.
class PointerFinder {
public:
    explicit PointerFinder(const ptx::Function& kernel) {
        // Twice, for what a loop carries back to its start.
        for (int pass = 0; pass < 2; ++pass)
            for (const ptx::Instruction& instruction : kernel.body) follow(instruction);
    }

    /// Compiled code passes its pointers through `cvta`, which identifies them. In code without that, a base cannot be
    /// told from an offset, so all that reaches an address counts as a pointer.
    [[nodiscard]] bool is_pointer(std::size_t variable) const {
        return (converted_.empty() ? addressed_ : converted_).contains(variable);
    }

    [[nodiscard]] bool is_texture(std::size_t variable) const { return textures_.contains(variable); }

private:
    void follow(const ptx::Instruction& instruction) {
        const Operand* address = instruction.find(Operand::Address);
        if (address != nullptr && instruction.space() != ptx::Space::Parameter)
            add_sources(addressed_, address->items[0]);
        // Only the address of a texture or a surface has coordinates.
        if (address != nullptr && address->items.size() > 1) add_sources(textures_, address->items[0]);
        if (instruction.operands.size() < 2 || instruction.operands[0].kind != Operand::Register) return;
        std::set<std::size_t>& sources = sources_[instruction.operands[0].value];
        if (address != nullptr && instruction.space() == ptx::Space::Parameter) sources.insert(address->items[0].value);
        if (instruction.is({Opcode::Mov, Opcode::Add, Opcode::Cvta}))
            for (const Operand& operand : instruction.operands) add_sources(sources, operand);
        if (instruction.opcode == Opcode::Mad) add_sources(sources, instruction.operands.back());
        if (instruction.opcode == Opcode::Cvta) add_sources(converted_, instruction.operands[1]);
    }

    void add_sources(std::set<std::size_t>& to, const Operand& operand) {
        if (operand.kind == Operand::Register) to.merge(std::set(sources_[operand.value]));
    }

    /// For each register, the parameters that it came from.
    std::map<std::int64_t, std::set<std::size_t>> sources_;
    std::set<std::size_t> converted_, addressed_, textures_;
};

}  // namespace

Signature infer_signature(const ptx::Function& kernel) {
    const PointerFinder finder(kernel);
    Signature signature;
    for (const std::size_t index : kernel.parameters) {
        const ptx::Variable& variable = kernel.variables[index];
        const bool is_pointer =
            !variable.is_array && variable.bytes == 8 && (finder.is_pointer(index) || finder.is_texture(index));
        // PTX declares an `int` parameter as unsigned too. A signed field accepts more of the values that users type.
        const NumberKind kind = variable.type.kind == ptx::Type::Float ? NumberKind::Float
                                : variable.type.bytes == 1             ? NumberKind::Unsigned
                                                                       : NumberKind::Signed;
        DataType type{is_pointer ? "unsigned char" : variable.type.name(),
                      is_pointer ? 1 : static_cast<std::uint32_t>(variable.bytes),
                      {}};
        for (std::uint32_t offset = 0; offset < type.bytes; offset += variable.type.bytes)
            type.fields.push_back(is_pointer ? Field{} : Field{kind, variable.type.bytes, offset});
        signature.push_back({'p' + std::to_string(signature.size()), type, is_pointer, false, signature.size(), 0,
                             is_pointer && finder.is_texture(index)});
    }
    return signature;
}

Signature read_signature(const dwarf::Entries& entries, const ptx::Function& kernel) {
    if (kernel.parameters.empty()) return {};
    const TypeReader types(entries);
    for (const auto& [offset, entry] : entries) {
        if (!entry.describes(kernel)) continue;
        Signature signature;
        std::set<std::string> names;
        for (const std::uint64_t child : entry.children) {
            if (types.at(child).tag != dwarf::Tag::FormalParameter) continue;
            const dwarf::Entry& declared = types.origin(types.at(child));
            std::string name = declared[dwarf::Attribute::Name].bytes;
            // Unnamed parameters, and the members of a pack, still need a name each.
            if (name.empty() || names.contains(name)) name = 'p' + std::to_string(names.size());
            for (Parameter& member : types.members(declared, name)) {
                member.place = names.size();
                signature.push_back(std::move(member));
            }
            names.insert(name);
        }
        if (names.size() == kernel.parameters.size()) return signature;
    }
    throw Error(ErrorKind::BadDebugInfo);
}

}  // namespace gridlens::compile
