#pragma once

#include "gpu/trace/traffic.h"
#include "ui/style/code_view.h"

namespace gridlens::ui {

/// By line of that file: its active lanes, and what its costliest kind of request takes.
std::map<int, CodeView::Note> margin_notes(const Traffic& traffic, const std::string& file);

}  // namespace gridlens::ui
