#pragma once

#include "ui/files/course_file.h"
#include "ui/workspace/view.h"

// Between what the window shows and what a lesson's step stores of it.
namespace gridlens::ui {

class Workspace;

ViewMode mode_of(const files::Sight& sight);
Panel panel_of(const files::Sight& sight);

/// The parts that need no trace.
void prepare_sight(Workspace& workspace, const files::Sight& sight);
/// The rest.
void show_sight(Workspace& workspace, const files::Sight& sight);
files::Sight current_sight(Workspace& workspace);

}  // namespace gridlens::ui
