#pragma once

#include <QImage>
#include <functional>

class QPainter;

namespace gridlens::ui {

/// A picture that can be painted on any device. It may point into the models, so it must be painted before they change.
struct Drawing {
    QSize size;
    /// `scale` says how many pixels those parts that are images should have, for each unit of `size`.
    std::function<void(QPainter&, double scale)> paint;
};

/// Throws `ErrorKind::ExportTooLarge` if a picture of that size and scale would have too many pixels.
void require_exportable(QSize size, double scale, int most_megapixels = 64);

QImage to_image(const Drawing& drawing, double scale);
QByteArray to_pdf(const Drawing& drawing, double scale, const QString& title);

}  // namespace gridlens::ui
