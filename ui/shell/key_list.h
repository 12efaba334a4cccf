#pragma once

class QWidget;

namespace gridlens::ui {

/// Opens a dialog with what the mouse does, and every shortcut of the window's.
void show_keys(QWidget& window);

}  // namespace gridlens::ui
