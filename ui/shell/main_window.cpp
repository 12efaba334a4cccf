#include "ui/shell/main_window.h"

#include <QDropEvent>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>
#include <QVBoxLayout>
#include <algorithm>

#include "ui/canvas/canvas.h"
#include "ui/panels/activity.h"
#include "ui/panels/course_panel.h"
#include "ui/panels/engine_badge.h"
#include "ui/shell/file_commands.h"
#include "ui/shell/main_menu.h"
#include "ui/shell/top_bar.h"
#include "ui/shell/workbench.h"
#include "ui/workspace/course.h"
#include "ui/workspace/document.h"
#include "ui/workspace/program.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

QString dropped_file(const QDropEvent& event) {
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.isEmpty() ? QString() : urls.front().toLocalFile();
}

}  // namespace

MainWindow::MainWindow(Workspace& workspace)
    : workspace_(workspace),
      theme_(Theme::load()),
      files_(new FileCommands(workspace, this)),
      workbench_(new Workbench(workspace)),
      activity_(new Activity(workspace)) {
    theme_.apply();
    setAcceptDrops(true);
    auto* course = new CoursePanel(workspace);
    connect(course, &CoursePanel::move_requested, this, &MainWindow::move_in_lesson);
    connect(&workspace, &Workspace::presenting_changed, this, &MainWindow::follow_presenting);
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(course);
    column->addWidget(workbench_, 1);
    auto* menu = new MainMenu(workspace, *this, *workbench_);
    top_bar_ = &menu->top_bar();
    addToolBar(top_bar_);
    addAction(menu->menuAction());
    statusBar()->setSizeGripEnabled(false);
    statusBar()->setContentsMargins(8, 0, 8, 0);
    statusBar()->addWidget(activity_, 1);
    statusBar()->addPermanentWidget(new EngineBadge(workspace));
    resize(QSize(1440, 860).boundedTo(screen()->availableSize()));
    canvas().setFocus();

    connect(activity_, &Activity::shows_progress_changed, this,
            [this] { statusBar()->setVisible(!presents_ || activity_->shows_progress()); });
    connect(&workspace, &Workspace::document_changed, this, &MainWindow::show_title);
    connect(&workspace, &Workspace::kernel_changed, this, &MainWindow::show_title);
}

// The canvas cannot let go of its interop buffer while a kernel runs.
MainWindow::~MainWindow() {
    workspace_.program().stop();
    workspace_.cancel_work();
}

Canvas& MainWindow::canvas() const { return workbench_->canvas(); }

SourcePanel& MainWindow::source() const { return workbench_->source(); }

void MainWindow::show_title() { setWindowTitle(tr("%1 – gridlens").arg(workspace_.document().title())); }

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_->may_leave());
    if (event->isAccepted()) workspace_.document().discard();
}

void MainWindow::set_theme(Theme theme) {
    theme.type_percent = std::clamp(theme.type_percent, Theme::smallest_type, Theme::largest_type);
    theme_ = theme;
    Theme{theme_.dark, presents_ ? std::max(theme_.type_percent, Theme::large_type) : theme_.type_percent}.apply();
    theme_.save();
    Q_EMIT theme_changed();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!dropped_file(*event).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Not while the other program waits for the drop to end, since a question may follow.
    QMetaObject::invokeMethod(
        this, [this, path = dropped_file(*event)] { files_->open(path); }, Qt::QueuedConnection);
    event->acceptProposedAction();
}

void MainWindow::move_in_lesson(bool forwards) {
    Course& course = workspace_.course();
    if (!(forwards ? course.has_next() : course.lesson() != nullptr && course.step() != 0) || !files_->may_leave())
        return;
    forwards ? course.next() : course.back();
    canvas().fit();
    canvas().setFocus();
}

void MainWindow::follow_presenting() {
    if (presents_ == workspace_.is_presenting()) return;
    presents_ = !presents_;
    top_bar_->setVisible(!presents_);
    statusBar()->setVisible(!presents_ || activity_->shows_progress());
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, presents_));
    set_theme(theme_);
    canvas().setFocus();
}

}  // namespace gridlens::ui
