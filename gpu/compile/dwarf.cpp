#include "gpu/compile/dwarf.h"

#include <algorithm>
#include <cstring>
#include <string_view>

#include "gpu/model/error.h"

namespace gridlens::compile::dwarf {
namespace {

class Reader {
public:
    explicit Reader(std::string_view bytes, std::uint64_t start = 0) : bytes_(bytes) { block(start); }

    [[nodiscard]] std::size_t position() const { return position_; }
    [[nodiscard]] bool done() const { return position_ == bytes_.size(); }

    std::string_view block(std::uint64_t size) {
        if (size > bytes_.size() - position_) throw Error(ErrorKind::BadDebugInfo);
        position_ += size;
        return bytes_.substr(position_ - size, size);
    }

    std::uint64_t fixed(std::uint64_t size) {
        std::uint64_t value = 0;
        const std::string_view bytes = block(size);
        std::memcpy(&value, bytes.data(), std::min(bytes.size(), sizeof value));
        return value;
    }

    std::uint64_t leb128(bool is_signed = false) {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            const std::uint64_t byte = fixed(1);
            value |= (byte & 0x7f) << shift;
            if ((byte & 0x80) != 0) continue;
            if (is_signed && (byte & 0x40) != 0 && shift < 57) value |= ~std::uint64_t{0} << (shift + 7);
            return value;
        }
        throw Error(ErrorKind::BadDebugInfo);
    }

    std::string text() {
        std::string value(block(bytes_.find('\0', position_) - position_));
        block(1);
        return value;
    }

private:
    std::string_view bytes_;
    std::size_t position_ = 0;
};

struct Abbreviation {
    Tag tag{};
    bool has_children = false;
    std::vector<std::pair<Attribute, std::uint64_t>> forms;
};

std::string_view section(const ptx::Module& module, const std::string& name) {
    const auto found = module.sections.find(name);
    if (found == module.sections.end()) throw Error(ErrorKind::BadDebugInfo);
    return {reinterpret_cast<const char*>(found->second.data()), found->second.size()};
}

std::map<std::uint64_t, Abbreviation> read_abbreviations(Reader reader) {
    std::map<std::uint64_t, Abbreviation> abbreviations;
    while (const std::uint64_t code = reader.leb128()) {
        Abbreviation& abbreviation = abbreviations[code];
        abbreviation.tag = Tag{reader.leb128()};
        abbreviation.has_children = reader.fixed(1) != 0;
        for (;;) {
            const std::uint64_t attribute = reader.leb128();
            const std::uint64_t form = reader.leb128();
            if (attribute == 0) break;
            abbreviation.forms.emplace_back(Attribute{attribute}, form);
        }
    }
    return abbreviations;
}

struct Unit {
    std::uint64_t start = 0, address_bytes = 0;
};

Value read_value(Reader& reader, std::uint64_t form, Unit unit) {
    const auto block = [&](std::uint64_t size) { return Value{0, std::string(reader.block(size))}; };
    switch (form) {
    case 0x01:                                                 // addr
    case 0x10: return {reader.fixed(unit.address_bytes), {}};  // ref_addr
    case 0x03: return block(reader.fixed(2));                  // block2
    case 0x04: return block(reader.fixed(4));                  // block4
    case 0x05: return {reader.fixed(2), {}};                   // data2
    case 0x06:                                                 // data4
    case 0x0e:                                                 // strp
    case 0x17: return {reader.fixed(4), {}};                   // sec_offset
    case 0x07: return {reader.fixed(8), {}};                   // data8
    case 0x08: return {0, reader.text()};                      // string
    case 0x09:                                                 // block
    case 0x18: return block(reader.leb128());                  // exprloc
    case 0x0a: return block(reader.fixed(1));                  // block1
    case 0x0b:                                                 // data1
    case 0x0c: return {reader.fixed(1), {}};                   // flag
    case 0x0d: return {reader.leb128(true), {}};               // sdata
    case 0x0f: return {reader.leb128(), {}};                   // udata
    case 0x11:                                                 // ref1, ref2, ref4, ref8
    case 0x12:
    case 0x13:
    case 0x14: return {unit.start + reader.fixed(std::uint64_t{1} << (form - 0x11)), {}};
    case 0x15: return {unit.start + reader.leb128(), {}};  // ref_udata
    case 0x19: return {1, {}};                             // flag_present
    default: throw Error(ErrorKind::BadDebugInfo);
    }
}

void read_unit(Reader& reader, std::string_view abbreviation_bytes, Entries& entries) {
    Unit unit{reader.position()};
    const std::uint64_t end = unit.start + 4 + reader.fixed(4);
    reader.fixed(2);  // the version
    const auto abbreviations = read_abbreviations(Reader(abbreviation_bytes, reader.fixed(4)));
    unit.address_bytes = reader.fixed(1);

    std::vector<Entry*> parents;
    while (reader.position() < end) {
        const std::uint64_t offset = reader.position();
        const std::uint64_t code = reader.leb128();
        if (code == 0) {
            if (!parents.empty()) parents.pop_back();
            continue;
        }
        const auto abbreviation = abbreviations.find(code);
        if (abbreviation == abbreviations.end()) throw Error(ErrorKind::BadDebugInfo);
        Entry& entry = entries[offset];
        entry.tag = abbreviation->second.tag;
        for (const auto& [attribute, form] : abbreviation->second.forms)
            entry.attributes[attribute] = read_value(reader, form, unit);
        if (!parents.empty()) parents.back()->children.push_back(offset);
        if (abbreviation->second.has_children) parents.push_back(&entry);
    }
}

std::optional<VariableLocation> read_location(const ptx::Module& module, std::string_view expression) {
    if (expression.empty()) return std::nullopt;
    Reader reader(expression);
    const std::uint64_t operation = reader.fixed(1);
    VariableLocation location{VariableLocation::Constant, {}};
    if (operation == 0x90) {  // regx, whose number spells the register's name
        location.kind = VariableLocation::Register;
        for (std::uint64_t letters = reader.leb128(); letters != 0; letters >>= 8)
            location.name.insert(location.name.begin(), static_cast<char>(letters));
    } else if (operation == 0x03) {  // addr, and perhaps plus_uconst
        location = {VariableLocation::Symbol, symbol_at(module, reader.fixed(8))};
        if (!reader.done() && reader.fixed(1) == 0x23) location.value = static_cast<std::int64_t>(reader.leb128());
    } else if (operation == 0x10 || operation == 0x11) {  // constu, consts
        location.value = static_cast<std::int64_t>(reader.leb128(operation == 0x11));
    } else if (operation >= 0x30 && operation < 0x50) {  // lit0 to lit31
        location.value = static_cast<std::int64_t>(operation - 0x30);
    } else {
        return std::nullopt;
    }
    // Only stack_value may follow.
    return reader.done() || (reader.fixed(1) == 0x9f && reader.done()) ? std::optional(location) : std::nullopt;
}

}  // namespace

bool Entry::describes(const ptx::Function& function) const {
    const auto is_named = [&](Attribute attribute) { return (*this)[attribute].bytes == function.name; };
    return tag == Tag::Subprogram &&
           (is_named(Attribute::MipsLinkageName) || is_named(Attribute::LinkageName) || is_named(Attribute::Name));
}

std::string symbol_at(const ptx::Module& module, std::uint64_t address) {
    const std::uint64_t index = (address >> 32) - 1;
    return index < module.section_symbols.size() ? module.section_symbols[index] : std::string();
}

std::vector<VariableLocation> read_locations(const ptx::Module& module, const Entry& variable) {
    if (variable.has(Attribute::ConstantValue))
        return {{VariableLocation::Constant, {}, static_cast<std::int64_t>(variable[Attribute::ConstantValue].number)}};
    std::vector<VariableLocation> locations;
    const Value& value = variable[Attribute::Location];
    if (const auto only = read_location(module, value.bytes)) return {*only};
    if (!variable.has(Attribute::Location) || !value.bytes.empty() || !module.sections.contains(".debug_loc"))
        return locations;
    Reader list(section(module, ".debug_loc"), value.number);
    for (;;) {
        const std::uint64_t from = list.fixed(8);
        if ((from | list.fixed(8)) == 0) return locations;
        if (std::optional<VariableLocation> location = read_location(module, list.block(list.fixed(2)))) {
            location->from = symbol_at(module, from);
            if (!location->from.empty()) locations.push_back(std::move(*location));
        }
    }
}

const Value& Entry::operator[](Attribute attribute) const {
    static const Value missing;
    const auto found = attributes.find(attribute);
    return found == attributes.end() ? missing : found->second;
}

std::uint64_t Entry::member_offset() const {
    const Value& location = (*this)[Attribute::MemberLocation];
    // If the location is a block, it holds the single operation DW_OP_plus_uconst, whose operand is the offset.
    return location.bytes.empty() ? location.number : Reader(location.bytes, 1).leb128();
}

Entries read_entries(const ptx::Module& module) {
    Entries entries;
    if (!module.sections.contains(".debug_info")) return entries;
    Reader reader(section(module, ".debug_info"));
    while (!reader.done()) read_unit(reader, section(module, ".debug_abbrev"), entries);
    return entries;
}

}  // namespace gridlens::compile::dwarf
