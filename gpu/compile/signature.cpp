#include "gpu/compile/signature.h"

#include <set>

#include "gpu/compile/type_reader.h"
#include "gpu/model/error.h"

namespace gridlens::compile {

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
    throw Error(Problem::BadDebugInfo);
}

}  // namespace gridlens::compile
