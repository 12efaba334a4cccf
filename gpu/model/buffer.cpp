#include "gpu/model/buffer.h"

#include <cstring>
#include <random>

namespace gridlens {
namespace {

/// Fills every field with `number(element, field index)`.
template <class Number>
void fill_fields(Bytes& data, const DataType& type, Number number) {
    const std::size_t elements = data.size() / type.bytes;
    for (std::size_t element = 0; element < elements; ++element)
        for (std::size_t field = 0; field < type.fields.size(); ++field)
            store_number(type.fields[field], number(element, field), data.data() + element * type.bytes);
}

void fill_random(Bytes& data, const DataType& type, FillSettings settings) {
    // The standard fixes this generator's output but not its distributions', so those are done by hand.
    std::mt19937_64 generator(settings.seed);
    fill_fields(data, type, [&](std::size_t, std::size_t field) {
        const std::uint64_t bits = generator() >> 40;
        return type.fields[field].kind == NumberKind::Float ? static_cast<double>(bits) / (1 << 24)
                                                            : static_cast<double>(bits % settings.integer_bound);
    });
}

/// One or two fields get grey, three or more get the channels; floats run from 0 to 1.
void fill_picture(Bytes& data, const DataType& type, const Picture& picture) {
    if (type.is_colour() && type.bytes == 4 && data.size() == picture.rgba.size()) {
        std::memcpy(data.data(), picture.rgba.data(), data.size());
        return;
    }
    const std::size_t pixels = picture.rgba.size() / 4;
    fill_fields(data, type, [&](std::size_t element, std::size_t field) {
        const auto channel = [&](std::size_t which) {
            return static_cast<int>(picture.rgba[element % pixels * 4 + which]);
        };
        const int level = type.fields.size() >= 3 ? channel(field % 4)
                                                  : (299 * channel(0) + 587 * channel(1) + 114 * channel(2)) / 1000;
        return type.fields[field].kind == NumberKind::Float ? level / 255.0 : level;
    });
}

}  // namespace

std::vector<Bytes> Arguments::parameter_bytes(const std::function<std::uint64_t(std::size_t)>& address_of) const {
    std::vector<Bytes> parameters;
    for (const auto& value : values) {
        if (const auto* scalar = std::get_if<Bytes>(&value)) {
            parameters.push_back(*scalar);
            continue;
        }
        const std::uint64_t address = address_of(std::get<std::size_t>(value));
        std::memcpy(parameters.emplace_back(sizeof address).data(), &address, sizeof address);
    }
    return parameters;
}

Bytes fill_buffer(const BufferSpec& spec, const DataType& type, FillSettings settings) {
    Bytes data(spec.shape.count() * type.bytes);
    switch (spec.fill) {
    case Fill::Zeros: break;
    case Fill::Ones: fill_fields(data, type, [](std::size_t, std::size_t) { return 1.0; }); break;
    case Fill::Iota:
        fill_fields(data, type, [](std::size_t element, std::size_t) { return static_cast<double>(element); });
        break;
    case Fill::Random: fill_random(data, type, settings); break;
    case Fill::Picture: fill_picture(data, type, *spec.picture); break;
    }
    return data;
}

}  // namespace gridlens
