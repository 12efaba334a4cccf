#include "gpu/compile/signature.h"

#include <algorithm>
#include <bit>

#include "gpu/compile/dwarf.h"
#include "gpu/model/error.h"

namespace gridlens::compile {
namespace {

using dwarf::Attribute;
using dwarf::Entry;
using dwarf::Tag;

constexpr int max_type_nesting = 64;
constexpr std::uint64_t max_type_bytes = 1 << 20;

NumberKind kind_of_encoding(std::uint64_t encoding) {
    switch (encoding) {
    case 2: return NumberKind::Bool;
    case 4: return NumberKind::Float;
    case 5:
    case 6: return NumberKind::Signed;
    default: return NumberKind::Unsigned;
    }
}

void append_fields(DataType& whole, const DataType& part, std::uint64_t offset) {
    if (offset + part.bytes > whole.bytes) return;
    for (Field field : part.fields) {
        field.offset += static_cast<std::uint32_t>(offset);
        whole.fields.push_back(field);
    }
}

class TypeReader {
public:
    explicit TypeReader(const dwarf::Entries& entries) : entries_(entries) {}

    [[nodiscard]] Parameter parameter(const Entry& declared) const {
        const Entry& entry =
            declared.has(Attribute::AbstractOrigin) ? at(declared[Attribute::AbstractOrigin].number) : declared;
        Parameter parameter{entry[Attribute::Name].bytes, {}};
        const Entry& type = strip(type_of(entry)).entry;
        parameter.is_pointer = type.tag == Tag::Pointer || type.tag == Tag::Reference;
        parameter.is_const = parameter.is_pointer && strip(type_of(type)).is_const;
        parameter.type = read(type_of(parameter.is_pointer ? type : entry), 0);
        return parameter;
    }

    [[nodiscard]] const Entry& at(std::uint64_t offset) const {
        const auto found = entries_.find(offset);
        if (found == entries_.end()) throw Error(Problem::BadDebugInfo);
        return found->second;
    }

private:
    struct Stripped {
        const Entry& entry;
        std::string name;  ///< The outermost one, so that `size_t` stays `size_t`.
        bool is_const;
    };

    [[nodiscard]] const Entry& type_of(const Entry& entry) const {
        static const Entry void_type{{}, {{Attribute::Name, {0, "void"}}}, {}};
        return entry.has(Attribute::Type) ? at(entry[Attribute::Type].number) : void_type;
    }

    [[nodiscard]] Stripped strip(const Entry& outermost) const {
        const Entry* entry = &outermost;
        std::string name;
        bool is_const = false;
        for (int nesting = 0; nesting < max_type_nesting; ++nesting) {
            if (name.empty()) name = (*entry)[Attribute::Name].bytes;
            const Tag tag = entry->tag;
            is_const = is_const || tag == Tag::Const;
            if (tag != Tag::Const && tag != Tag::Volatile && tag != Tag::Restrict && tag != Tag::Typedef)
                return {*entry, name, is_const};
            entry = &type_of(*entry);
        }
        throw Error(Problem::BadDebugInfo);
    }

    [[nodiscard]] DataType read(const Entry& outermost, int nesting) const {
        if (nesting > max_type_nesting) throw Error(Problem::BadDebugInfo);
        const Stripped stripped = strip(outermost);
        const Entry& entry = stripped.entry;
        DataType type{stripped.name, checked_size(entry[Attribute::ByteSize].number), {}};
        switch (entry.tag) {
        case Tag::Base:
        case Tag::Enumeration:
            if (type.bytes <= 8 && std::has_single_bit(type.bytes)) {
                const NumberKind kind = kind_of_encoding(entry[Attribute::Encoding].number);
                if (kind != NumberKind::Float || type.bytes >= 4) type.fields = {{kind, type.bytes}};
            }
            break;
        case Tag::Structure:
        case Tag::Class:
        case Tag::Union:
            type.is_incomplete = entry[Attribute::ByteSize].number == 0;
            read_members(entry, type, nesting);
            break;
        case Tag::Array: return read_array(entry, nesting);
        // No number fills a pointer, so it has no field.
        case Tag::Pointer:
        case Tag::Reference: return {strip(type_of(entry)).name + '*', 8, {}};
        default: type.fields = {Field{}};  // `void` counts as bytes
        }
        return type;
    }

    void read_members(const Entry& structure, DataType& type, int nesting) const {
        for (const std::uint64_t child : structure.children) {
            const Entry& member = at(child);
            if (member.tag != Tag::Member && member.tag != Tag::Inheritance) continue;
            if (member.has(Attribute::Declaration) || member.has(Attribute::BitSize)) continue;
            append_fields(type, read(type_of(member), nesting + 1), member.member_offset());
            if (structure.tag == Tag::Union) break;
        }
    }

    [[nodiscard]] DataType read_array(const Entry& array, int nesting) const {
        const DataType element = read(type_of(array), nesting + 1);
        DataType type{element.name, element.bytes, {}};
        for (const std::uint64_t child : array.children) {
            const Entry& range = at(child);
            const std::uint32_t length = checked_size(
                range.has(Attribute::Count) ? range[Attribute::Count].number : range[Attribute::UpperBound].number + 1);
            type.name += '[' + std::to_string(length) + ']';
            type.bytes = checked_size(std::uint64_t{type.bytes} * length);
        }
        for (std::uint32_t offset = 0; offset < type.bytes; offset += element.bytes)
            append_fields(type, element, offset);
        return type;
    }

    static std::uint32_t checked_size(std::uint64_t size) {
        if (size > max_type_bytes) throw Error(Problem::BadDebugInfo);
        return std::max(static_cast<std::uint32_t>(size), 1U);
    }

    const dwarf::Entries& entries_;
};

bool describes(const Entry& entry, const ptx::Function& kernel) {
    return entry.tag == Tag::Subprogram &&
           (entry[Attribute::MipsLinkageName].bytes == kernel.name ||
            entry[Attribute::LinkageName].bytes == kernel.name || entry[Attribute::Name].bytes == kernel.name);
}

}  // namespace

Signature read_signature(const ptx::Module& debug_build, const ptx::Function& kernel) {
    if (kernel.parameters.empty()) return {};
    const dwarf::Entries entries = dwarf::read_entries(debug_build);
    const TypeReader types(entries);
    for (const auto& [offset, entry] : entries) {
        if (!describes(entry, kernel)) continue;
        Signature signature;
        for (const std::uint64_t child : entry.children) {
            if (types.at(child).tag != Tag::FormalParameter) continue;
            Parameter parameter = types.parameter(types.at(child));
            // Unnamed parameters, and the members of a pack, still need a name each.
            if (parameter.name.empty() || std::ranges::count(signature, parameter.name, &Parameter::name) != 0)
                parameter.name = 'p' + std::to_string(signature.size());
            signature.push_back(std::move(parameter));
        }
        if (signature.size() == kernel.parameters.size()) return signature;
    }
    throw Error(Problem::BadDebugInfo);
}

}  // namespace gridlens::compile
