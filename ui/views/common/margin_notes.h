#pragma once

#include "gpu/trace/traffic.h"
#include "ui/widgets/code_view.h"

namespace gridlens::ui {

/// A note for each line of that file: how many lanes are active there, and the cost of the line's most expensive
/// access.
std::map<int, CodeView::Note> margin_notes(const Traffic& traffic, const std::string& file);

}  // namespace gridlens::ui
