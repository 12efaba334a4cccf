#include "ui/files/picture_file.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QFile>
#include <QImageReader>

#include "gpu/model/buffer.h"
#include "gpu/model/error.h"
#include "ui/files/whole_file.h"

namespace gridlens::files {
namespace {

/// The decoder fills the missing part of a cut-off JPEG with grey and reports success.
/// The segments before the first scan are skipped, because a thumbnail in one has an end marker of its own.
bool is_cut_short(const QByteArray& jpeg) {
    qsizetype at = 2;
    const auto byte = [&](qsizetype offset) { return static_cast<std::uint8_t>(jpeg[at + offset]); };
    while (at + 4 <= jpeg.size() && byte(0) == 0xff && byte(1) != 0xda)
        at += byte(1) == 0xff ? 1 : 2 + (byte(2) << 8 | byte(3));
    return jpeg.indexOf("\xff\xd9", at) < 0;
}

}  // namespace

std::shared_ptr<const Picture> read_picture(const QString& path) {
    const std::string shown = path.toStdString();
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(Problem::FileUnreadable, {shown, file.errorString().toStdString()});
    // Our own limit takes the place of Qt's, which is too low for large photographs.
    QImageReader::setAllocationLimit(0);
    QImageReader reader(&file);
    reader.setDecideFormatFromContent(true);
    reader.setAutoTransform(true);
    const bool is_jpeg = reader.format() == "jpeg";
    const QSize size = reader.size();
    if (size.isValid() && static_cast<std::uint64_t>(size.width()) * size.height() > max_buffer_elements)
        throw Error(Problem::TooManyElements, {shown, std::to_string(max_buffer_elements)});
    const QImage image = reader.read();
    if (image.isNull()) throw Error(Problem::BrokenImage, {shown, reader.errorString().toStdString()});
    if (is_jpeg && file.seek(0) && is_cut_short(file.readAll()))
        throw Error(Problem::BrokenImage,
                    {shown, QCoreApplication::translate("Pictures", "the file is cut short").toStdString()});
    return std::make_shared<Picture>(to_picture(image));
}

Picture to_picture(const QImage& image) {
    const QImage rgba = image.convertToFormat(QImage::Format_RGBA8888);
    if (rgba.isNull()) throw Error(Problem::OutOfMemory);
    const auto* first = reinterpret_cast<const std::byte*>(rgba.constBits());
    return {static_cast<std::uint32_t>(rgba.width()), static_cast<std::uint32_t>(rgba.height()),
            Bytes(first, first + rgba.sizeInBytes())};
}

void write_png(const QImage& image, const QString& path) {
    QBuffer encoded;
    if (!image.save(&encoded, "PNG")) throw Error(Problem::OutOfMemory);
    write_file(path, encoded.data());
}

}  // namespace gridlens::files
