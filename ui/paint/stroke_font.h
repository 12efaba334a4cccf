#pragma once

#include <QPainterPath>
#include <string_view>

namespace gridlens::ui {

/// Centre lines for the digits, `x` as a times sign, and the letters of "gridlens". Lower-case letters run from y = 0
/// to the baseline at 10. The built-in picture uses it, so that it needs no display and no installed font.
QPainterPath stroke_text(std::string_view text);

}  // namespace gridlens::ui
