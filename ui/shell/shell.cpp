#include "ui/shell/shell.h"

#include <QApplication>
#include <QFontDatabase>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QSettings>
#include <QStatusBar>

#include "ui/course/examples.h"
#include "ui/session/session.h"
#include "ui/shell/main_window.h"
#include "ui/views/common/source_panel.h"
#include "ui/widgets/basics.h"

namespace gridlens::ui {
namespace {

constexpr const char* language_key = "language";

}  // namespace

Shell::Shell(Session& session) : session_(session) {
    make_window();
    connect(&session.display, &DisplayModel::opengl_lost, this, &Shell::recover_opengl, Qt::QueuedConnection);
}

Shell::~Shell() = default;

void Shell::use_chosen_language() {
    const QString chosen = QSettings().value(language_key).toString();
    wording::use_language(chosen.isEmpty() ? wording::system_language() : chosen.toStdString());
}

void Shell::make_window() {
    auto window = std::make_unique<MainWindow>(session_);
    if (window_) window->source().take_over(window_->source());
    window_ = std::move(window);
    // Queued, because switching languages destroys the window that sends the signal.
    connect(window_.get(), &MainWindow::language_chosen, this, &Shell::switch_to, Qt::QueuedConnection);
}

void Shell::show() {
    window_->show();
    // This message is not translated, because Chinese text cannot be shown without the font.
    if (wording::language() == "zh" && QFontDatabase::families(QFontDatabase::SimplifiedChinese).isEmpty())
        show_message(
            window_.get(), QStringLiteral("No Chinese font"),
            QStringLiteral("No Chinese font is installed, so Chinese shows as boxes. On Debian or Ubuntu, "
                           "run:\n\nsudo apt install fonts-noto-cjk\n\nAfter OK, Ctrl+L goes back to English."));
}

void Shell::switch_to(const QString& language) {
    const std::vector<course::Example> before = course::examples();
    const auto example = static_cast<std::size_t>(
        std::ranges::find(before, session_.scenario.title(), &course::Example::title) - before.begin());
    QSettings().setValue(language_key, language);
    use_chosen_language();
    const QString course = session_.course.title();
    replace_window(!course.isEmpty()         ? course
                   : example < before.size() ? course::examples()[example].title
                                             : session_.scenario.title());
}

void Shell::replace_window(const QString& title) {
    const QByteArray geometry = window_->saveGeometry();
    make_window();
    window_->restoreGeometry(geometry);
    session_.announce_all(title);
    show();
}

void Shell::recover_opengl() {
    // Recovery is rate-limited, because a driver that also loses each new context would keep the user from saving.
    if (!next_recovery_.hasExpired()) return;
    // Wait while a dialog or menu is open, because its event loop runs inside the window that would be destroyed.
    if (QApplication::activeModalWidget() != nullptr || QApplication::activePopupWidget() != nullptr) return;
    next_recovery_.setRemainingTime(std::chrono::seconds(10));
    // A reset invalidates every context that shares objects with the lost one, including the global one.
    if (QOpenGLContext* shared = QOpenGLContext::globalShareContext()) {
        QOffscreenSurface surface;
        surface.create();
        if (!shared->makeCurrent(&surface)) shared->create();
        shared->doneCurrent();
    }
    replace_window(session_.scenario.title());
    window_->statusBar()->showMessage(
        tr("The graphics driver reset OpenGL, so the window was reopened. None of your work was lost."), 15'000);
}

}  // namespace gridlens::ui
