#include "ui/files/buffer_file.h"

#include <QBuffer>
#include <algorithm>
#include <cmath>

#include "gpu/model/error.h"
#include "ui/files/npy_file.h"
#include "ui/files/picture_file.h"
#include "ui/files/typed_data.h"
#include "ui/files/whole_file.h"

namespace gridlens::files {
namespace {

/// The reverse of filling a buffer from a picture: floats run from 0 to 1, and integers from 0 to 255, or to 65535 with
/// `is_deep`. The slices of a 3D buffer are stacked vertically.
QImage to_image(const Buffer& buffer, const Bytes& data, bool is_deep) {
    const std::size_t channels = std::max(buffer.channels, 1U);
    const std::vector<Field>& fields = buffer.type.fields;
    const std::size_t parts = channels > 1         ? channels
                              : fields.size() >= 3 ? std::min<std::size_t>(fields.size(), 4)
                                                   : 1;
    QImage image(
        static_cast<int>((buffer.pitch != 0 && buffer.shape.rank() > 1 ? buffer.used : buffer.shape.x) / channels),
        static_cast<int>(buffer.shape.count() / buffer.shape.x),
        parts == 1   ? QImage::Format_Grayscale8
        : parts == 3 ? QImage::Format_RGB888
                     : QImage::Format_RGBA8888);
    if (is_deep) {
        image = QImage(image.size(), parts == 1   ? QImage::Format_Grayscale16
                                     : parts == 3 ? QImage::Format_RGBX64
                                                  : QImage::Format_RGBA64);
        image.fill(Qt::white);
    }
    const double white = is_deep ? 65535 : 255;
    for (int y = 0; y < image.height() && !fields.empty(); ++y) {
        for (std::size_t byte = 0; byte < image.width() * parts; ++byte) {
            const Field& field = fields[channels > 1 ? 0 : byte % parts];
            const std::size_t element = y * std::size_t{buffer.shape.x} + (channels > 1 ? byte : byte / parts);
            const double level =
                load_number(field, &data[element * buffer.type.bytes]) * (field.kind == NumberKind::Float ? white : 1);
            const double kept = level > 0 ? std::min(std::round(level), white) : 0;
            if (is_deep)
                reinterpret_cast<quint16*>(image.scanLine(y))[parts == 3 ? byte / 3 * 4 + byte % 3 : byte] =
                    static_cast<quint16>(kept);
            else
                image.scanLine(y)[byte] = static_cast<uchar>(kept);
        }
    }
    return fields.empty() ? QImage() : image;
}

/// A buffer is saved with 16 bits per channel if the input picture had 16, or if it holds unsigned shorts that 8 bits
/// would clamp.
bool needs_16_bits(const Scenario& scenario, const DataType& type, const Bytes& data) {
    if (type.fields.empty() || type.fields[0].bytes == 1) return false;
    if (std::ranges::any_of(scenario.buffers, [](const auto& each) { return each.second.is_deep_picture(); }))
        return true;
    const auto is_short = [](const Field& field) { return field.kind == NumberKind::Unsigned && field.bytes == 2; };
    if (!std::ranges::all_of(type.fields, is_short)) return false;
    for (std::size_t high_byte = 1; high_byte < data.size(); high_byte += 2)
        if (data[high_byte] != std::byte{}) return true;
    return false;
}

}  // namespace

BufferSpec read_buffer(const QString& path, const Parameter& pointer, std::uint32_t channels) {
    if (!has_suffix(path, {"npy"})) {
        const auto picture = read_picture(path);
        return {{picture->width * std::max(channels, 1U), picture->height}, Fill::Picture, picture, {}, channels};
    }
    const auto array = std::make_shared<const NumberArray>(decode_npy(read_file(path, 4096), path.toStdString()));
    BufferSpec spec = buffer_of(array, pointer);
    if (pointer.type.bytes == 1 && array->shape.size() == 3 && (spec.shape.x == 3 || spec.shape.x == 4)) {
        spec.channels = spec.shape.x;
        spec.shape = {spec.shape.x * spec.shape.y, spec.shape.z};
    }
    return spec;
}

void check_can_save_as(const QString& path) {
    if (!has_suffix(path, {"npy", "png", "jpg", "jpeg"})) throw Error(ErrorKind::CannotSaveAs, {path.toStdString()});
}

void save_buffer(const Scenario& scenario, const BufferTrace& traced, const QString& path) {
    check_can_save_as(path);
    Bytes data = traced.after->read_values<std::byte>(0, traced.buffer.shape.count() * traced.buffer.type.bytes);
    if (has_suffix(path, {"npy"})) {
        NumberArray array = to_array(traced.buffer, std::move(data));
        const auto spec = scenario.buffers.find(traced.buffer.name);
        if (spec != scenario.buffers.end() && spec->second.axes().size() > 3 && traced.buffer.shape.rank() == 3) {
            array.shape.erase(array.shape.begin());
            array.shape.insert(array.shape.begin(), spec->second.outer_axes.rbegin(), spec->second.outer_axes.rend());
        }
        return write_file(path, encode_npy(array));
    }
    QBuffer encoded;
    if (!to_image(traced.buffer, data, has_suffix(path, {"png"}) && needs_16_bits(scenario, traced.buffer.type, data))
             .save(&encoded, has_suffix(path, {"png"}) ? "PNG" : "JPEG", has_suffix(path, {"png"}) ? -1 : 95))
        throw Error(ErrorKind::FileUnwritable,
                    {path.toStdString(),
                     QObject::tr("this buffer cannot be stored as a picture; save it as .npy").toStdString()});
    write_file(path, encoded.data());
}

}  // namespace gridlens::files
