#include "gpu/model/number_array.h"

#include <cmath>
#include <cstring>

#include "gpu/model/buffer.h"
#include "gpu/model/error.h"

namespace gridlens {

Dim3 NumberArray::shape_as(const DataType& type, const std::string& buffer) const {
    const std::size_t fields = type.fields.size();
    if (numbers() == 0) throw Error(Problem::EmptyBuffer, {buffer});
    if (fields == 0 || numbers() % fields != 0)
        throw Error(Problem::ArrayDoesNotFit, {buffer, std::to_string(numbers()), type.name});
    if (numbers() / fields > max_buffer_elements)
        throw Error(Problem::TooManyElements, {buffer, std::to_string(max_buffer_elements)});
    std::vector<std::uint64_t> axes = shape;
    if (item.fields.size() != fields) {
        if (item.fields.size() != 1 || axes.empty() || axes.back() != fields)
            return {static_cast<std::uint32_t>(numbers() / fields)};
        axes.pop_back();
    }
    Dim3 size;
    for (int axis = 0; !axes.empty(); axis = std::min(axis + 1, 2), axes.pop_back())
        size[axis] *= static_cast<std::uint32_t>(axes.back());
    return size;
}

void NumberArray::convert(const DataType& type, Bytes& data, const std::string& buffer) const {
    const std::uint64_t count = numbers();
    std::uint64_t next = 0;
    for (std::size_t start = 0; start < data.size(); start += type.bytes) {
        for (const Field& to : type.fields) {
            const Field& from = item.fields[next % item.fields.size()];
            const std::byte* source = &bytes[next / item.fields.size() * item.bytes];
            next = next + 1 == count ? 0 : next + 1;
            const double number = load_number(from, source);
            const bool both_whole = from.kind != NumberKind::Float && to.kind != NumberKind::Float;
            if ((from.kind == to.kind || both_whole) && from.bytes == to.bytes)
                std::memcpy(&data[start + to.offset], source + from.offset, to.bytes);
            else if (to.kind == NumberKind::Float || std::abs(number) < 9e18)
                store_number(to, number, &data[start]);
            if (to.kind != NumberKind::Float && load_number(to, &data[start]) != number)
                throw Error(Problem::NumberDoesNotFit, {buffer, format_number(from, source), type.name});
        }
    }
}

}  // namespace gridlens
