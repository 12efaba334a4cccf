#pragma once

#include <QApplication>
#include <memory>

namespace gridlens::ui {

/// Translation needs a Qt application, even on the command line. If there is none yet, this starts one that needs no
/// display.
void require_application();
/// Ends the application that `require_application` started.
void end_application();

/// Starts Qt for a window. Where Qt would abort for want of a display, this throws `ErrorKind::NoDisplay`.
std::unique_ptr<QApplication> start_application();
/// An application that can lay out and paint figures in the light theme, and needs no display.
std::unique_ptr<QApplication> start_hidden_application();

/// The OpenGL renderer and version. Throws `ErrorKind::NoOpenGl` below 3.3. `while_current` runs with a context
/// current.
QString require_opengl(const std::function<void()>& while_current = {});

}  // namespace gridlens::ui
