#pragma once

#include <QApplication>
#include <memory>

namespace gridlens::ui {

/// Even a command's words need an application to be translated. This starts one with no display, if there is none.
void require_application();
/// Ends that one.
void end_application();

/// Starts Qt for a window. Where Qt would abort for want of a display, this throws `Problem::NoDisplay`.
std::unique_ptr<QApplication> start_application();

/// The OpenGL renderer and version. Throws `Problem::NoOpenGl` below 3.3. `while_current` runs with a context current.
QString require_opengl(const std::function<void()>& while_current = {});

}  // namespace gridlens::ui
