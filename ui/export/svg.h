#pragma once

#include "ui/export/drawing.h"

namespace gridlens::ui {

struct SvgOptions {
    double scale = 2;
    /// Goes before each id, so that several figures can stand in one page.
    QString id_prefix{};
    /// Stores large images as JPEG, which loses a little and saves much.
    bool may_lose_detail = false;
};

/// An `svg` element, without an XML declaration.
QByteArray to_svg(const Drawing& drawing, const SvgOptions& options);

}  // namespace gridlens::ui
