#pragma once

#include <QString>

namespace gridlens::ui {

/// If the folder `fonts` lies beside the program, its DejaVu becomes the application's font. The Windows package brings
/// it, because the layout is made for that font, and not every Windows has the signs that the window uses.
void use_packaged_fonts();

QString code_font_family();

}  // namespace gridlens::ui
