#include "gpu/compile/type_reader.h"

#include <algorithm>
#include <bit>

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

std::string joined(const std::string& outer, const std::string& inner) {
    return outer.empty() || inner.empty() ? outer + inner : outer + '.' + inner;
}

void append_fields(DataType& whole, const DataType& part, std::uint64_t offset, const std::string& name) {
    if (offset + part.bytes > whole.bytes) return;
    for (Field field : part.fields) {
        field.offset += static_cast<std::uint32_t>(offset);
        field.name = joined(name, field.name);
        whole.fields.push_back(field);
    }
}

std::uint32_t checked_size(std::uint64_t size) {
    if (size > max_type_bytes) throw Error(ErrorKind::BadDebugInfo);
    return std::max(static_cast<std::uint32_t>(size), 1U);
}

std::uint64_t length_of(const Entry& range) {
    if (range.has(Attribute::UpperBound)) return range[Attribute::UpperBound].number + 1;
    return range[Attribute::Count].number;
}

bool is_record(const Entry& entry) {
    return entry.tag == Tag::Structure || entry.tag == Tag::Class || entry.tag == Tag::Union;
}
bool is_pointer(const Entry& entry) { return entry.tag == Tag::Pointer || entry.tag == Tag::Reference; }
/// Extends the member up to `end`. Returns false if it overlaps that, or if no whole number of elements fits.
bool add_padding(StructMember& member, std::uint64_t end) {
    if (end < member.offset + member.bytes()) return false;
    const std::uint64_t bytes = end - member.offset;
    if (bytes == member.bytes()) return true;
    if (member.shape.count() == 1)
        member.type.bytes = checked_size(bytes);
    else
        member.shape = {static_cast<std::uint32_t>(bytes / member.type.bytes)};
    return bytes == member.bytes();
}

/// The toolkit declares `__half` as a struct, but we treat it as a number.
bool is_half(const Entry& entry) { return entry[Attribute::Name].bytes == "__half"; }

}  // namespace

const Entry& TypeReader::at(std::uint64_t offset) const {
    const auto found = entries_.find(offset);
    if (found == entries_.end()) throw Error(ErrorKind::BadDebugInfo);
    return found->second;
}

const Entry& TypeReader::origin(const Entry& entry) const {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): entries live as long as the reader
    return entry.has(Attribute::AbstractOrigin) ? at(entry[Attribute::AbstractOrigin].number) : entry;
}

std::vector<Parameter> TypeReader::members(const Entry& variable, const std::string& name) const {
    std::vector<Parameter> parts;
    take_apart(type_of(variable), {name, {}}, parts, 0);
    return parts;
}

void TypeReader::take_apart(const Entry& type, Parameter whole, std::vector<Parameter>& parts, int nesting) const {
    if (nesting > max_type_nesting) throw Error(ErrorKind::BadDebugInfo);
    const Entry& entry = strip(type).entry;
    if (is_record(entry) && !is_half(entry)) {
        for (const Entry* member : data_members(entry)) {
            Parameter part{joined(whole.name, (*member)[Attribute::Name].bytes), {}};
            part.offset = whole.offset + static_cast<std::uint32_t>(member->member_offset());
            take_apart(type_of(*member), part, parts, nesting + 1);
        }
        return;
    }
    if (const std::string name = strip(type).name; name == "cudaTextureObject_t" || name == "cudaSurfaceObject_t") {
        whole.is_pointer = whole.is_texture = true;
        whole.is_const = name == "cudaTextureObject_t";
        return parts.push_back(std::move(whole));
    }
    whole.is_pointer = is_pointer(entry);
    whole.is_const = whole.is_pointer && strip(type_of(entry)).is_const;
    whole.type = read(whole.is_pointer ? element_behind(type_of(entry)) : type, nesting);
    if (whole.is_pointer) whole.members = arrays_in(type_of(entry));
    parts.push_back(std::move(whole));
}

const Entry& TypeReader::element_behind(const Entry& pointee) const {
    const Entry* type = &pointee;
    for (int nesting = 0; nesting < max_type_nesting && strip(*type).entry[Attribute::ByteSize].number > max_type_bytes;
         ++nesting) {
        const std::vector<const Entry*> members = data_members(strip(*type).entry);
        const auto array = std::ranges::find_if(
            members, [&](const Entry* member) { return strip(type_of(*member)).entry.tag == Tag::Array; });
        if (members.empty()) break;
        type = &type_of(array != members.end() ? **array : *members.front());
        for (; nesting < max_type_nesting && strip(*type).entry.tag == Tag::Array; ++nesting)
            type = &type_of(strip(*type).entry);
    }
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): entries live as long as the reader
    return *type;
}

std::vector<StructMember> TypeReader::arrays_in(const Entry& pointee) const {
    constexpr std::size_t most_members = 32;
    constexpr std::uint64_t shortest_long_array = 32;
    const Entry& structure = strip(pointee).entry;
    if (!is_record(structure) || structure.tag == Tag::Union) return {};
    std::vector<StructMember> members;
    for (const Entry* entry : data_members(structure)) {
        const Entry* element = &strip(type_of(*entry)).entry;
        for (int nesting = 0; nesting < max_type_nesting && element->tag == Tag::Array; ++nesting)
            element = &strip(type_of(*element)).entry;
        if ((*element)[Attribute::ByteSize].number > max_type_bytes) return {};
        const auto [type, shape] = elements(*entry);
        const std::string name = (*entry)[Attribute::Name].bytes;
        const std::uint64_t offset = entry->member_offset();
        if (shape.count() == 0 || (members.empty() && offset != 0)) return {};
        if (shape.count() > 1 || members.empty() || members.back().shape.count() > 1) {
            members.push_back({name, type, shape, offset});
            continue;
        }
        // Plain members stay together, because the compiler may access two neighbours at once.
        StructMember& run = members.back();
        run.name = run.name.starts_with('{') ? run.name.substr(0, run.name.size() - 1) : '{' + run.name;
        run.name += ", " + name + '}';
        run.type.name = strip(pointee).name;
        run.type.bytes = checked_size(offset + type.bytes - run.offset);
        append_fields(run.type, type, offset - run.offset, name);
    }
    bool has_long_array = false;
    for (std::size_t index = 0; index < members.size(); ++index) {
        has_long_array |= members[index].shape.count() >= shortest_long_array;
        if (!add_padding(members[index], index + 1 < members.size() ? members[index + 1].offset
                                                                    : structure[Attribute::ByteSize].number))
            return {};
    }
    return has_long_array && members.size() <= most_members ? members : std::vector<StructMember>();
}

std::pair<DataType, Dim3> TypeReader::elements(const Entry& variable) const {
    std::vector<std::uint64_t> lengths;
    const Entry* type = &type_of(variable);
    for (int nesting = 0; strip(*type).entry.tag == Tag::Array && nesting < max_type_nesting; ++nesting) {
        const Entry& array = strip(*type).entry;
        for (const std::uint64_t child : array.children) lengths.push_back(length_of(at(child)));
        type = &type_of(array);
    }
    Dim3 shape;
    for (int axis = 0; !lengths.empty(); axis = std::min(axis + 1, 2), lengths.pop_back())
        shape[axis] *= static_cast<std::uint32_t>(lengths.back());
    return {read(*type, 0), shape};
}

const Entry& TypeReader::type_of(const Entry& entry) const {
    static const Entry void_type{{}, {{Attribute::Name, {0, "void"}}}, {}};
    return entry.has(Attribute::Type) ? at(entry[Attribute::Type].number) : void_type;
}

TypeReader::Stripped TypeReader::strip(const Entry& outermost) const {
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
    throw Error(ErrorKind::BadDebugInfo);
}

DataType TypeReader::read(const Entry& outermost, int nesting) const {
    if (nesting > max_type_nesting) throw Error(ErrorKind::BadDebugInfo);
    const Stripped stripped = strip(outermost);
    const Entry& entry = stripped.entry;
    if (is_half(entry)) return {stripped.name, 2, {{NumberKind::Float, 2}}};
    if (entry.tag == Tag::Array) return read_array(entry, nesting);
    // A pointer inside data cannot be filled with a number, so it gets no field.
    if (is_pointer(entry)) return {strip(type_of(entry)).name + '*', 8, {}};
    DataType type{stripped.name, checked_size(entry[Attribute::ByteSize].number), {}};
    if (is_record(entry)) {
        type.is_incomplete = entry[Attribute::ByteSize].number == 0;
        for (const Entry* member : data_members(entry))
            append_fields(type, read(type_of(*member), nesting + 1), member->member_offset(),
                          (*member)[Attribute::Name].bytes);
    } else if (entry.tag != Tag::Base && entry.tag != Tag::Enumeration) {
        type.fields = {Field{}};  // `void` counts as bytes
    } else if (type.bytes <= 8 && std::has_single_bit(type.bytes)) {
        const NumberKind kind = kind_of_encoding(entry[Attribute::Encoding].number);
        if (kind != NumberKind::Float || type.bytes >= 2) type.fields = {{kind, type.bytes}};
    }
    return type;
}

std::vector<const Entry*> TypeReader::data_members(const Entry& structure) const {
    std::vector<const Entry*> found;
    for (const std::uint64_t child : structure.children) {
        const Entry& member = at(child);
        if (member.tag != Tag::Member && member.tag != Tag::Inheritance) continue;
        if (member.has(Attribute::Declaration) || member.has(Attribute::BitSize)) continue;
        found.push_back(&member);
        if (structure.tag == Tag::Union) break;
    }
    return found;
}

DataType TypeReader::read_array(const Entry& array, int nesting) const {
    const DataType element = read(type_of(array), nesting + 1);
    DataType type{element.name, element.bytes, {}};
    for (const std::uint64_t child : array.children) {
        const std::uint32_t length = checked_size(length_of(at(child)));
        type.name += '[' + std::to_string(length) + ']';
        type.bytes = checked_size(std::uint64_t{type.bytes} * length);
    }
    for (std::uint32_t offset = 0; offset < type.bytes; offset += element.bytes)
        append_fields(type, element, offset, std::to_string(offset / element.bytes));
    return type;
}

}  // namespace gridlens::compile
