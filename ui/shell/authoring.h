#pragma once

class QWidget;

// The dialogs in which teachers write lessons and exercises. Each returns at once, and stays open until it has saved.
namespace gridlens::ui {

class Workspace;

/// Appends the open scenario and view to a lesson's file, or starts one.
void add_lesson_step(Workspace& workspace, QWidget* window);

/// With the open kernel as the solution, and awkward sizes as the cases.
void make_exercise(Workspace& workspace, QWidget* window);

}  // namespace gridlens::ui
