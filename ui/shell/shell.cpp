#include "ui/shell/shell.h"

#include <QApplication>
#include <QFontDatabase>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QSettings>
#include <QStatusBar>

#include "ui/files/examples.h"
#include "ui/panels/source_panel.h"
#include "ui/shell/main_window.h"
#include "ui/style/widgets.h"
#include "ui/workspace/course.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

constexpr const char* language_key = "language";

}  // namespace

Shell::Shell(Workspace& workspace) : workspace_(workspace) {
    make_window();
    connect(&workspace, &Workspace::opengl_lost, this, &Shell::recover_opengl, Qt::QueuedConnection);
}

Shell::~Shell() = default;

void Shell::use_chosen_language() {
    const QString chosen = QSettings().value(language_key).toString();
    wording::use_language(chosen.isEmpty() ? wording::system_language() : chosen.toStdString());
}

void Shell::make_window() {
    auto window = std::make_unique<MainWindow>(workspace_);
    if (window_) window->source().take_over(window_->source());
    window_ = std::move(window);
    // Not from inside the window that is to go.
    connect(window_.get(), &MainWindow::language_chosen, this, &Shell::switch_to, Qt::QueuedConnection);
}

void Shell::show() {
    window_->show();
    // Not translated: in Chinese it could not be read.
    if (wording::language() == "zh" && QFontDatabase::families(QFontDatabase::SimplifiedChinese).isEmpty())
        show_message(
            window_.get(), QStringLiteral("No Chinese font"),
            QStringLiteral("No Chinese font is installed, so Chinese shows as boxes. On Debian or Ubuntu, "
                           "run:\n\nsudo apt install fonts-noto-cjk\n\nAfter OK, Ctrl+L goes back to English."));
}

void Shell::switch_to(const QString& language) {
    const std::vector<files::Example> before = files::examples();
    const auto example = static_cast<std::size_t>(
        std::ranges::find(before, workspace_.title(), &files::Example::title) - before.begin());
    QSettings().setValue(language_key, language);
    use_chosen_language();
    const QString course = workspace_.course().title();
    replace_window(!course.isEmpty()         ? course
                   : example < before.size() ? files::examples()[example].title
                                             : workspace_.title());
}

void Shell::replace_window(const QString& title) {
    const QByteArray geometry = window_->saveGeometry();
    make_window();
    window_->restoreGeometry(geometry);
    workspace_.announce_all(title);
    show();
}

void Shell::recover_opengl() {
    // A driver that loses each new context as well would keep the user from saving.
    if (!next_recovery_.hasExpired()) return;
    // A dialog's own event loop runs inside the window that is to go.
    if (QApplication::activeModalWidget() != nullptr || QApplication::activePopupWidget() != nullptr) return;
    next_recovery_.setRemainingTime(std::chrono::seconds(10));
    // A reset takes all contexts that share their objects.
    if (QOpenGLContext* shared = QOpenGLContext::globalShareContext()) {
        QOffscreenSurface surface;
        surface.create();
        if (!shared->makeCurrent(&surface)) shared->create();
        shared->doneCurrent();
    }
    replace_window(workspace_.title());
    window_->statusBar()->showMessage(
        tr("The graphics driver reset OpenGL, so the window was made anew. Your work is as you left it."), 15'000);
}

}  // namespace gridlens::ui
