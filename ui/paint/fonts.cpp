#include "ui/paint/fonts.h"

#include <QFontInfo>

namespace gridlens::ui {

int em(const QFont& font, double count) { return qRound(QFontInfo(font).pixelSize() * count); }

QFont scaled(QFont base, double factor, bool bold) {
    base.setPixelSize(qRound(QFontInfo(base).pixelSize() * factor));
    base.setBold(bold);
    return base;
}

}  // namespace gridlens::ui
