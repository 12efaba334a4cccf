#pragma once

#include <QObject>
#include <optional>

#include "gpu/model/error.h"

namespace gridlens::ui {

enum class DisplayPath {
    Host,         ///< The CPU engine's trace is uploaded to OpenGL.
    Interop,      ///< The card's trace is copied to OpenGL without leaving the card.
    ThroughHost,  ///< The card's trace is downloaded first, as when OpenGL runs on another device.
};

/// How traces reach the screen. The canvas finds that out when it draws, and reports it here for the other panels.
class DisplayModel : public QObject {
    Q_OBJECT

public:
    void set_path(DisplayPath path, std::optional<Error> why_no_interop);
    void report_opengl_lost() { Q_EMIT opengl_lost(); }

    /// Call this before any canvas is made.
    void do_without_opengl() { has_opengl_ = false; }

    [[nodiscard]] bool has_opengl() const { return has_opengl_; }
    [[nodiscard]] DisplayPath path() const { return path_; }
    [[nodiscard]] const std::optional<Error>& why_no_interop() const { return why_no_interop_; }

Q_SIGNALS:
    void path_changed();
    /// The graphics driver has reset OpenGL, so the window must be made anew.
    void opengl_lost();

private:
    bool has_opengl_ = true;
    DisplayPath path_ = DisplayPath::Host;
    std::optional<Error> why_no_interop_;
};

}  // namespace gridlens::ui
