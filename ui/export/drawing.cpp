#include "ui/export/drawing.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

#include "gpu/model/error.h"

namespace gridlens::ui {

void require_exportable(QSize size, double scale, int most_megapixels) {
    const QSizeF pixels = QSizeF(size) * scale;
    if (pixels.width() * pixels.height() > most_megapixels * 1e6)
        throw Error(ErrorKind::ExportTooLarge,
                    {QString::number(pixels.width(), 'f', 0).toStdString(),
                     QString::number(pixels.height(), 'f', 0).toStdString(), std::to_string(most_megapixels)});
}

QImage to_image(const Drawing& drawing, double scale) {
    QImage image((drawing.size * scale).expandedTo({1, 1}), QImage::Format_RGB32);
    if (image.isNull()) throw Error(ErrorKind::OutOfMemory);
    QPainter painter(&image);
    painter.scale(image.width() / static_cast<double>(drawing.size.width()),
                  image.height() / static_cast<double>(drawing.size.height()));
    drawing.paint(painter, scale);
    painter.end();
    return image;
}

QByteArray to_pdf(const Drawing& drawing, double scale, const QString& title) {
    constexpr int units_per_inch = 96;
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(title);
    writer.setCreator(QStringLiteral("gridlens"));
    writer.setResolution(units_per_inch);
    writer.setPageSize(QPageSize(QSizeF(drawing.size) / units_per_inch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    QPainter painter(&writer);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    drawing.paint(painter, scale);
    painter.end();
    return buffer.data();
}

}  // namespace gridlens::ui
