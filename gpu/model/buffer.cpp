#include "gpu/model/buffer.h"

#include <algorithm>
#include <cstring>
#include <random>

#include "gpu/model/error.h"

namespace gridlens {
namespace {

/// How many elements are filled between two checks of the stop token.
constexpr std::size_t fill_chunk = 1 << 18;

/// Fills every field with `number(element, field index)`.
template <class Number>
void fill_fields(Bytes& data, const DataType& type, const std::stop_token& stop, Number number) {
    const std::size_t elements = data.size() / type.bytes;
    for (std::size_t element = 0; element < elements; ++element) {
        if (element % fill_chunk == 0) throw_if_stopped(stop);
        for (std::size_t field = 0; field < type.fields.size(); ++field)
            store_number(type.fields[field], number(element, field), data.data() + element * type.bytes);
    }
}

void fill_random(Bytes& data, const DataType& type, FillSettings settings, const std::stop_token& stop) {
    // The standard fixes this generator's output but not its distributions', so those are done by hand.
    std::mt19937_64 generator(settings.seed);
    fill_fields(data, type, stop, [&](std::size_t, std::size_t field) {
        // Many processors divide 32 bits several times as fast as 64.
        const auto bits = static_cast<std::uint32_t>(generator() >> 40);
        if (settings.makes_letters) return static_cast<double>('a' + bits % 26);
        return type.fields[field].kind == NumberKind::Float ? static_cast<double>(bits) / (1 << 24)
                                                            : static_cast<double>(bits % settings.integer_bound);
    });
}

void fill_small(Bytes& data, const DataType& type, FillSettings settings, const std::stop_token& stop) {
    std::mt19937_64 generator(settings.seed);
    fill_fields(data, type, stop, [&](std::size_t, std::size_t) { return static_cast<double>(1 + generator() % 9); });
}

/// The last offset is exactly twice the number of rows, so that a formula can give the size of the rows' data.
void fill_offsets(Bytes& data, const DataType& type, FillSettings settings, const std::stop_token& stop) {
    std::mt19937_64 generator(settings.seed);
    const std::size_t last = data.size() / type.bytes - 1;
    fill_fields(data, type, stop, [&](std::size_t row, std::size_t) {
        return static_cast<double>(2 * row + (row == 0 || row == last ? 0 : generator() % 2));
    });
}

/// Elements with one or two fields get the grey level, and those with more get the colour channels. Floats run from 0
/// to 1. If the picture has 16 bits per channel, fields wider than a byte get all 16.
void fill_picture(const std::string& name, Bytes& data, const DataType& type, const BufferSpec& spec,
                  FillSettings settings, const std::stop_token& stop) {
    std::mt19937_64 generator(settings.seed);
    const Picture& picture = *spec.picture;
    const std::size_t channels = std::max(spec.channels, 1U);
    const std::size_t row = spec.shape.rank() == 1 ? picture.width * channels : spec.shape.x;
    if (!settings.varies_pictures && type.is_colour() && type.bytes == 4 && data.size() == picture.rgba.size() &&
        row == picture.width) {
        for (std::size_t start = 0; start < data.size(); start += 16 * fill_chunk, throw_if_stopped(stop))
            std::memcpy(&data[start], &picture.rgba[start], std::min(16 * fill_chunk, data.size() - start));
        return;
    }
    fill_fields(data, type, stop, [&](std::size_t element, std::size_t field) {
        const std::size_t pixel =
            element / row % picture.height * picture.width + element % row / channels % picture.width;
        const Field& to = type.fields[field];
        const bool is_deep = !picture.deep.empty() && to.bytes > 1;
        const auto channel = [&](std::size_t which) {
            const int level =
                is_deep ? picture.deep[pixel * 4 + which] : static_cast<int>(picture.rgba[pixel * 4 + which]);
            return settings.varies_pictures ? level ^ static_cast<int>(generator() & 1) : level;
        };
        const int level = channels > 1              ? channel(element % row % channels)
                          : type.fields.size() >= 3 ? channel(field % 4)
                                                    : (299 * channel(0) + 587 * channel(1) + 114 * channel(2)) / 1000;
        if (to.kind == NumberKind::Signed && to.bytes == 2 && level > INT16_MAX)
            throw Error(ErrorKind::NumberDoesNotFit, {name, std::to_string(level), type.name});
        return to.kind == NumberKind::Float ? level / (is_deep ? 65535.0 : 255.0) : level;
    });
}

void fill_repeating(Bytes& data, std::span<const std::byte> pattern, std::size_t element_bytes) {
    const std::size_t period = std::max(pattern.size() / element_bytes, std::size_t{1}) * element_bytes;
    for (std::size_t start = 0; start < data.size(); start += period)
        std::memcpy(&data[start], pattern.data(), std::min({period, pattern.size(), data.size() - start}));
}

}  // namespace

std::vector<Bytes> Arguments::parameter_bytes(const std::function<std::uint64_t(std::size_t)>& address_of) const {
    std::vector<Bytes> filled = parameters;
    for (const BoundPointer& pointer : pointers) {
        const std::uint64_t address = address_of(pointer.buffer) + pointer.byte;
        std::memcpy(&filled[pointer.place][pointer.offset], &address, sizeof address);
    }
    return filled;
}

Bytes fill_buffer(const std::string& name, const BufferSpec& spec, const DataType& type, FillSettings settings,
                  const std::stop_token& stop) {
    const std::size_t bytes = spec.shape.count() * type.bytes;
    Bytes data;
    data.reserve(bytes);
    for (; data.size() < bytes; throw_if_stopped(stop)) data.resize(std::min(bytes, data.size() + 16 * fill_chunk));
    switch (spec.fill) {
    case Fill::Zeros: break;
    case Fill::Ones: fill_fields(data, type, stop, [](std::size_t, std::size_t) { return 1.0; }); break;
    case Fill::Iota:
        fill_fields(data, type, stop, [](std::size_t element, std::size_t) { return static_cast<double>(element); });
        break;
    case Fill::Random: fill_random(data, type, settings, stop); break;
    case Fill::Small: fill_small(data, type, settings, stop); break;
    case Fill::Offsets: fill_offsets(data, type, settings, stop); break;
    case Fill::Picture: fill_picture(name, data, type, spec, settings, stop); break;
    case Fill::Array: spec.array->convert(type, data, name); break;
    case Fill::Recorded: fill_repeating(data, spec.snapshot.data->bytes(), type.bytes); break;
    }
    return data;
}

}  // namespace gridlens
