#pragma once

#include <QFont>

namespace gridlens::ui {

/// `count` times the font's size, in pixels. All spacing is given so, and therefore grows with the type.
int em(const QFont& font, double count = 1);

/// `base`, larger or smaller by `factor`.
QFont scaled(QFont base, double factor, bool bold = false);

}  // namespace gridlens::ui
