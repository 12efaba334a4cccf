#pragma once

#include <QImage>

#include "gpu/model/scenario.h"

namespace gridlens::files {

/// A PNG or JPEG file, turned upright as its EXIF data says.
std::shared_ptr<const Picture> read_picture(const QString& path);

Picture to_picture(const QImage& image);

/// The image shares the picture's memory, so the picture must outlive it.
QImage view_of(const Picture& picture);

/// Leaves an older file of that name untouched if it fails.
void write_png(const QImage& image, const QString& path);

}  // namespace gridlens::files
