#include "gpu/model/number_array.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "gpu/model/buffer.h"
#include "gpu/model/error.h"

namespace gridlens {

std::vector<Field> NumberArray::fields_for(const DataType& type) const {
    std::vector<Field> matched;
    for (const Field& wanted : type.fields)
        if (const auto found = std::ranges::find(item.fields, wanted.name, &Field::name);
            found != item.fields.end() && !wanted.name.empty())
            matched.push_back(*found);
    // NumPy calls the fields that were given no name f0, f1 and so on.
    const auto is_unnamed = [](const DataType& record) {
        return record.fields.empty() || record.fields[0].name.empty() || record.fields[0].name == "f0";
    };
    if ((matched.empty() && (is_unnamed(item) || is_unnamed(type))) || item.fields == type.fields) return item.fields;
    if (matched.size() == type.fields.size()) return matched;
    const auto names_of = [](const DataType& record) {
        std::string names;
        for (const Field& field : record.fields) names += (names.empty() ? "" : ", ") + field.name;
        return names;
    };
    throw Error(ErrorKind::FieldsDoNotMatch, {names_of(item), type.name, names_of(type)});
}

bool NumberArray::is_rounded_by(const DataType& type) const {
    const std::vector<Field> given = fields_for(type);
    for (std::size_t index = 0; index < type.fields.size(); ++index) {
        const Field& from = given[index % given.size()];
        const Field& to = type.fields[index];
        if (from.kind == NumberKind::Float && to.kind == NumberKind::Float && from.bytes > to.bytes) return true;
    }
    return false;
}

Dim3 NumberArray::shape_as(const DataType& type, const std::string& buffer) const {
    const std::size_t given = fields_for(type).size();
    const std::uint64_t count = bytes.size() / item.bytes * given;
    const std::size_t fields = type.fields.size();
    if (count == 0) throw Error(ErrorKind::EmptyBuffer, {buffer});
    if (fields == 0 || count % fields != 0)
        throw Error(ErrorKind::ArrayDoesNotFit, {buffer, std::to_string(count), type.name});
    if (count / fields > max_buffer_elements)
        throw Error(ErrorKind::TooManyElements, {buffer, std::to_string(max_buffer_elements)});
    std::vector<std::uint64_t> axes = shape;
    if (given != fields) {
        if (given != 1 || axes.empty() || axes.back() != fields) return {static_cast<std::uint32_t>(count / fields)};
        axes.pop_back();
    }
    Dim3 size;
    for (int axis = 0; !axes.empty(); axis = std::min(axis + 1, 2), axes.pop_back())
        size[axis] *= static_cast<std::uint32_t>(axes.back());
    return size;
}

void NumberArray::convert(const DataType& type, Bytes& data, const std::string& buffer) const {
    const std::vector<Field> given = fields_for(type);
    const std::uint64_t count = bytes.size() / item.bytes * given.size();
    std::uint64_t next = 0;
    for (std::size_t start = 0; start < data.size(); start += type.bytes) {
        for (const Field& to : type.fields) {
            const Field& from = given[next % given.size()];
            const std::byte* source = &bytes[next / given.size() * item.bytes];
            next = next + 1 == count ? 0 : next + 1;
            const double number = load_number(from, source);
            const bool both_whole = from.kind != NumberKind::Float && to.kind != NumberKind::Float;
            if ((from.kind == to.kind || both_whole) && from.bytes == to.bytes)
                std::memcpy(&data[start + to.offset], source + from.offset, to.bytes);
            else if (to.kind == NumberKind::Float || std::abs(number) < 9e18)
                store_number(to, number, &data[start]);
            if (to.kind != NumberKind::Float && load_number(to, &data[start]) != number)
                throw Error(ErrorKind::NumberDoesNotFit, {buffer, format_number(from, source), type.name});
        }
    }
}

}  // namespace gridlens
