#include "ui/files/picture_file.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QFile>
#include <QImageReader>
#include <QtEndian>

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

/// Qt reads EXIF data only from a JPEG, so a PNG's is put into a JPEG of one pixel and read back.
QImageIOHandler::Transformations orientation_of_png(const QByteArray& png) {
    constexpr qsizetype chunk_overhead = 12;
    for (qsizetype at = 8; at + chunk_overhead <= png.size();
         at += chunk_overhead + qFromBigEndian<quint32>(png.data() + at)) {
        if (png.mid(at + 4, 4) != "eXIf") continue;
        const QByteArray segment =
            QByteArray("Exif\0\0", 6) + png.mid(at + 8, std::min(qFromBigEndian<quint32>(png.data() + at), 65000U));
        QBuffer jpeg;
        QImage pixel(1, 1, QImage::Format_RGB32);
        pixel.fill(0);
        pixel.save(&jpeg, "JPEG");
        const auto length = qToBigEndian(static_cast<quint16>(segment.size() + 2));
        jpeg.close();
        jpeg.buffer().insert(2, "\xff\xe1" + QByteArray(reinterpret_cast<const char*>(&length), 2) + segment);
        return QImageReader(&jpeg, "JPEG").transformation();
    }
    return QImageIOHandler::TransformationNone;
}

QImage turned(const QImage& image, QImageIOHandler::Transformations how) {
    const auto sign = [&](QImageIOHandler::Transformation flip) { return how.testFlag(flip) ? -1 : 1; };
    const QTransform flipped =
        QTransform::fromScale(sign(QImageIOHandler::TransformationMirror), sign(QImageIOHandler::TransformationFlip));
    return image.transformed(flipped).transformed(
        QTransform().rotate(how.testFlag(QImageIOHandler::TransformationRotate90) ? 90 : 0));
}

}  // namespace

std::shared_ptr<const Picture> read_picture(const QString& path) {
    const std::string shown = path.toStdString();
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(ErrorKind::FileUnreadable, {shown, file.errorString().toStdString()});
    // Our own limit takes the place of Qt's, which is too low for large photographs.
    QImageReader::setAllocationLimit(0);
    QImageReader reader(&file);
    reader.setDecideFormatFromContent(true);
    reader.setAutoTransform(true);
    const bool is_jpeg = reader.format() == "jpeg";
    const bool is_png = reader.format() == "png";
    if (reader.format().isEmpty() && !has_suffix(path, {"png", "jpg", "jpeg"}))
        throw Error(ErrorKind::UnsupportedData, {shown});
    const QSize size = reader.size();
    if (size.isValid() && static_cast<std::uint64_t>(size.width()) * size.height() > max_buffer_elements)
        throw Error(ErrorKind::TooManyElements, {shown, std::to_string(max_buffer_elements)});
    QImage image = reader.read();
    if (image.isNull()) throw Error(ErrorKind::BrokenImage, {shown, reader.errorString().toStdString()});
    if (is_jpeg && file.seek(0) && is_cut_short(file.readAll()))
        throw Error(ErrorKind::BrokenImage,
                    {shown, QCoreApplication::translate("Pictures", "the file is cut short").toStdString()});
    if (is_png && file.seek(0)) image = turned(image, orientation_of_png(file.readAll()));
    return std::make_shared<Picture>(to_picture(image));
}

Picture to_picture(const QImage& image) {
    const QImage rgba = image.convertToFormat(QImage::Format_RGBA8888);
    if (rgba.isNull()) throw Error(ErrorKind::OutOfMemory);
    const auto* first = reinterpret_cast<const std::byte*>(rgba.constBits());
    Picture picture{static_cast<std::uint32_t>(rgba.width()), static_cast<std::uint32_t>(rgba.height()),
                    Bytes(first, first + rgba.sizeInBytes())};
    if (image.depth() == 64 || image.format() == QImage::Format_Grayscale16) {
        const QImage deep = image.convertToFormat(QImage::Format_RGBA64);
        if (deep.isNull()) throw Error(ErrorKind::OutOfMemory);
        const auto* levels = reinterpret_cast<const std::uint16_t*>(deep.constBits());
        picture.deep.assign(levels, levels + picture.rgba.size());
    }
    return picture;
}

QImage view_of(const Picture& picture) {
    const auto width = static_cast<int>(picture.width);
    const auto height = static_cast<int>(picture.height);
    if (picture.deep.empty())
        return {reinterpret_cast<const uchar*>(picture.rgba.data()), width, height, QImage::Format_RGBA8888};
    return {reinterpret_cast<const uchar*>(picture.deep.data()), width, height, QImage::Format_RGBA64};
}

void write_png(const QImage& image, const QString& path) {
    QBuffer encoded;
    if (!image.save(&encoded, "PNG")) throw Error(ErrorKind::OutOfMemory);
    write_file(path, encoded.data());
}

}  // namespace gridlens::files
