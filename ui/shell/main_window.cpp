#include "ui/shell/main_window.h"

#include <QDropEvent>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>
#include <QVBoxLayout>
#include <algorithm>

#include "ui/session/session.h"
#include "ui/shell/file_commands.h"
#include "ui/shell/main_menu.h"
#include "ui/shell/top_bar.h"
#include "ui/shell/workbench.h"
#include "ui/views/common/activity_bar.h"
#include "ui/views/common/engine_badge.h"
#include "ui/views/course/course_panel.h"
#include "ui/views/course/grade_panel.h"
#include "ui/views/course/lesson_editor.h"
#include "ui/views/owners/canvas/canvas.h"
#include "ui/widgets/basics.h"

namespace gridlens::ui {
namespace {

QStringList dropped_files(const QDropEvent& event) {
    QStringList paths;
    for (const QUrl& url : event.mimeData()->urls())
        if (url.isLocalFile()) paths << url.toLocalFile();
    return paths;
}

}  // namespace

MainWindow::MainWindow(Session& session)
    : session_(session),
      theme_(Theme::load()),
      files_(new FileCommands(session, this)),
      workbench_(new Workbench(session)),
      lesson_editor_(new LessonEditor(session, [this] { return files_->may_leave(); })),
      activity_(new ActivityBar({session.worker, session.scenario, session.run})) {
    theme_.apply();
    setAcceptDrops(true);
    auto* course = new CoursePanel(session.course);
    connect(course, &CoursePanel::move_requested, this, &MainWindow::move_in_lesson);
    connect(&session.presentation, &PresentationModel::presenting_changed, this, &MainWindow::follow_presenting);
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(lesson_editor_);
    column->addWidget(course);
    column->addWidget(workbench_, 1);
    auto* menu = new MainMenu(session, *this, *workbench_);
    top_bar_ = &menu->top_bar();
    addToolBar(top_bar_);
    addAction(menu->menuAction());
    statusBar()->setSizeGripEnabled(false);
    statusBar()->setContentsMargins(8, 0, 8, 0);
    statusBar()->addWidget(activity_, 1);
    statusBar()->addPermanentWidget(new EngineBadge({session.worker, session.run, session.display}));
    // A window manager adds a frame, whose size is not known before the window is shown. So on a small screen the
    // window is maximised, which leaves that sum to the window manager.
    constexpr QSize usual_size(1440, 860), frame(16, 48);
    const QSize room = screen()->availableSize();
    resize(usual_size.boundedTo(room));
    if (usual_size.boundedTo(room - frame) != usual_size) setWindowState(Qt::WindowMaximized);
    workbench_->focus_picture();

    connect(activity_, &ActivityBar::shows_progress_changed, this,
            [this] { statusBar()->setVisible(!presents_ || activity_->shows_progress()); });
    connect(&session.document, &Document::changed, this, &MainWindow::show_title);
    connect(&session.scenario, &ScenarioModel::kernel_changed, this, &MainWindow::show_title);
}

// The canvas cannot let go of its interop buffer while a kernel runs.
MainWindow::~MainWindow() {
    session_.program.stop();
    session_.run.cancel_work();
}

Canvas& MainWindow::canvas() const { return workbench_->canvas(); }

SourcePanel& MainWindow::source() const { return workbench_->source(); }

void MainWindow::show_title() { setWindowTitle(tr("%1 – gridlens").arg(session_.document.title())); }

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_->may_leave() && lesson_editor_->finish());
    if (event->isAccepted()) session_.document.discard();
}

void MainWindow::set_theme(Theme theme) {
    theme.type_percent = std::clamp(theme.type_percent, Theme::smallest_type, Theme::largest_type);
    theme_ = theme;
    Theme{theme_.dark, presents_ ? std::max(theme_.type_percent, Theme::large_type) : theme_.type_percent}.apply();
    theme_.save();
    Q_EMIT theme_changed();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!dropped_files(*event).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // The file is opened later, because opening may show a dialog, and the program that it was dragged from waits until
    // the drop ends.
    QMetaObject::invokeMethod(
        this, [this, paths = dropped_files(*event)] { files_->open_all(paths); }, Qt::QueuedConnection);
    event->acceptProposedAction();
}

void MainWindow::move_in_lesson(bool forwards) {
    Course& course = session_.course;
    if (const auto following =
            forwards && (course.is_at_last_step() || course.has_passed()) ? course.following() : std::nullopt)
        files_->open(following->path);
    else if (course.lesson() != nullptr && (forwards ? !course.is_at_last_step() : course.step() != 0) &&
             files_->may_leave())
        course.show_step(forwards ? course.step() + 1 : course.step() - 1);
    workbench_->focus_picture();
}

void MainWindow::show_grading() {
    if (grading_ == nullptr) {
        grading_ = new GradePanel(
            session_.course, [this] { return files_->may_leave(); }, this);
        addDockWidget(Qt::RightDockWidgetArea, grading_);
        resizeDocks({grading_}, {em(this, 23)}, Qt::Horizontal);
    }
    grading_->offer_exercises();
    grading_->show();
}

void MainWindow::follow_presenting() {
    if (presents_ == session_.presentation.is_presenting()) return;
    presents_ = !presents_;
    top_bar_->setVisible(!presents_);
    statusBar()->setVisible(!presents_ || activity_->shows_progress());
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, presents_));
    set_theme(theme_);
    workbench_->focus_picture();
}

}  // namespace gridlens::ui
