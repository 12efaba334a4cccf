#pragma once

class QWidget;

// Exporting from the window, with its dialogs.
namespace gridlens::ui {

struct Session;

void copy_view(Session& session, QWidget* window);
void export_open_view(Session& session, QWidget* window);
/// The lesson that is being edited, or else the open one.
void export_whole_lesson(Session& session, QWidget* window);

}  // namespace gridlens::ui
