#include "ui/export/gif_writer.h"

#include <gif_lib.h>

#include <QHash>
#include <algorithm>
#include <array>
#include <span>

#include "gpu/model/error.h"

namespace gridlens::ui {
namespace {

constexpr int gif_colours = 256;

void require_gif(int status) {
    if (status != GIF_OK) throw Error(ErrorKind::Internal, {"giflib"});
}

int append_bytes(GifFileType* file, const GifByteType* bytes, int count) {
    static_cast<QByteArray*>(file->UserData)->append(reinterpret_cast<const char*>(bytes), count);
    return count;
}

/// A figure has a few flat colours, which must stay exact, and many rare ones at the edges of its text.
QList<QRgb> commonest_colours(const QImage& image) {
    QHash<QRgb, int> counts;
    for (int y = 0; y < image.height(); ++y)
        for (const QRgb colour : std::span(reinterpret_cast<const QRgb*>(image.constScanLine(y)), image.width()))
            ++counts[colour];
    QList<QRgb> colours = counts.keys();
    std::ranges::sort(colours, std::greater(), [&](QRgb colour) { return std::pair(counts[colour], colour); });
    colours.resize(gif_colours, colours.front());
    return colours;
}

/// Never empty.
QRect changed_part(const QImage& before, const QImage& after) {
    if (before.isNull()) return after.rect();
    QRect changed;
    for (int y = 0; y < after.height(); ++y)
        for (int x = 0; x < after.width(); ++x)
            if (before.pixel(x, y) != after.pixel(x, y)) changed |= QRect(x, y, 1, 1);
    return changed.isEmpty() ? QRect(0, 0, 1, 1) : changed;
}

}  // namespace

GifWriter::GifWriter()
    : file_(EGifOpen(&bytes_, append_bytes, nullptr), [](GifFileType* file) { EGifCloseFile(file, nullptr); }) {
    if (!file_) throw Error(ErrorKind::OutOfMemory);
}

void GifWriter::write_header(QSize size) {
    EGifSetGifVersion(file_.get(), true);
    require_gif(EGifPutScreenDesc(file_.get(), size.width(), size.height(), 8, 0, nullptr));
    constexpr std::string_view looping = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
    require_gif(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
    require_gif(EGifPutExtensionBlock(file_.get(), looping.size(), looping.data()));
    require_gif(EGifPutExtensionBlock(file_.get(), for_ever.size(), for_ever.data()));
    require_gif(EGifPutExtensionTrailer(file_.get()));
}

void GifWriter::add(const QImage& frame, std::chrono::milliseconds duration) {
    if (previous_.isNull()) write_header(frame.size());
    const QRect part = changed_part(previous_, frame);
    previous_ = frame;
    const QImage pixels = frame.copy(part);
    const QList<QRgb> colours = commonest_colours(pixels);
    QImage indexed = pixels.convertToFormat(QImage::Format_Indexed8, colours, Qt::ThresholdDither);
    std::array<GifColorType, gif_colours> table{};
    std::ranges::transform(colours, table.begin(), [](QRgb colour) {
        return GifColorType{static_cast<GifByteType>(qRed(colour)), static_cast<GifByteType>(qGreen(colour)),
                            static_cast<GifByteType>(qBlue(colour))};
    });
    const ColorMapObject map{gif_colours, 8, false, table.data()};
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, static_cast<int>(duration.count() / 10),
                                       NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    require_gif(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
    require_gif(EGifPutImageDesc(file_.get(), part.x(), part.y(), part.width(), part.height(), false, &map));
    for (int y = 0; y < indexed.height(); ++y)
        require_gif(EGifPutLine(file_.get(), indexed.scanLine(y), indexed.width()));
}

QByteArray GifWriter::finish() {
    file_.reset();
    return bytes_;
}

}  // namespace gridlens::ui
