#pragma once

#include "ui/export/drawing.h"

class QWidget;

namespace gridlens::ui {

/// Takes over a panel that has no parent, and lays it out at that width without its controls. A control that shows a
/// choice leaves its text. The drawing's height is zero if the panel has hidden itself.
Drawing print_panel(QWidget* panel, int width);

}  // namespace gridlens::ui
