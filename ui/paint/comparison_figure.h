#pragma once

#include "ui/paint/figure.h"

namespace gridlens {
struct ResultComparison;
}

namespace gridlens::ui {

/// An answer's result, the expected one and their difference, side by side. Each has the values around the first wrong
/// element, below a map of the whole buffer if that is larger.
Figure comparison_figure(const ResultComparison& result, const QRectF& area, const QFont& font);

}  // namespace gridlens::ui
