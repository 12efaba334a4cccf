#include "ui/shell/main_window.h"

#include <QClipboard>
#include <QDropEvent>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>
#include <QVBoxLayout>
#include <algorithm>
#include <utility>

#include "ui/canvas/canvas.h"
#include "ui/files/examples.h"
#include "ui/panels/course_panel.h"
#include "ui/panels/engine_badge.h"
#include "ui/panels/source_panel.h"
#include "ui/shell/course_menu.h"
#include "ui/shell/file_commands.h"
#include "ui/shell/key_list.h"
#include "ui/shell/top_bar.h"
#include "ui/shell/workbench.h"
#include "ui/style/widgets.h"
#include "ui/wording/findings.h"
#include "ui/workspace/course.h"
#include "ui/workspace/document.h"
#include "ui/workspace/measuring.h"
#include "ui/workspace/program.h"
#include "ui/workspace/review.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

/// A quicker run would only make the status bar flicker.
constexpr std::chrono::milliseconds slow_run(250);

template <class Effect>
QAction* add_action(QMenu& menu, const QString& text, const QList<QKeySequence>& keys, Effect effect) {
    QAction* action = menu.addAction(text);
    action->setShortcuts(keys);
    QObject::connect(action, &QAction::triggered, &menu, effect);
    return action;
}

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
      activity_(make_label({}, "muted")) {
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
    auto* lessons = new CourseMenu(workspace, *files_, this);
    QMenu* examples = make_examples_menu();
    top_bar_ = new TopBar(workspace, examples, lessons);
    addToolBar(top_bar_);
    // One button holds the menus, because a row of the screen is worth more to the canvas.
    auto* menu = new QMenu(this);
    add_file_actions(*menu);
    add_code_actions(*menu);
    menu->addMenu(lessons);
    menu->addMenu(examples);
    add_teaching_actions(*menu->addMenu(tr("In &class")));
    add_view_actions(*menu->addMenu(tr("&View")));
    add_page_actions(*menu->addMenu(tr("Wh&y this shape")));
    add_appearance_actions(*menu->addMenu(tr("&Appearance")));
    menu->addSeparator();
    add_action(*menu, tr("&Mouse and keys"), {Qt::Key_F1, Qt::Key_Question}, [this] { show_keys(*this); });
    add_action(*menu, tr("&Quit"), {Qt::CTRL | Qt::Key_Q}, [this] { close(); });
    top_bar_->add_menu(menu);
    addAction(menu->menuAction());
    activity_->setObjectName("activity");
    activity_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->setContentsMargins(8, 0, 8, 0);
    statusBar()->addWidget(activity_, 1);
    statusBar()->addPermanentWidget(new EngineBadge(workspace));
    resize(QSize(1440, 860).boundedTo(screen()->availableSize()));
    canvas().setFocus();

    slow_run_.setSingleShot(true);
    slow_run_.setInterval(slow_run);
    connect(&slow_run_, &QTimer::timeout, this, &MainWindow::show_activity);
    connect(&workspace, &Workspace::scenario_changed, this, [this] {
        if (workspace_.busy() && !slow_run_.isActive()) slow_run_.start();
    });
    connect(&workspace, &Workspace::outcome_changed, this, [this] {
        if (workspace_.busy()) return;
        slow_run_.stop();
        show_activity();
    });
    connect(&workspace, &Workspace::document_changed, this, &MainWindow::show_title);
    connect(&workspace, &Workspace::kernel_changed, this, &MainWindow::show_title);
}

// The canvas cannot let go of its interop buffer while a kernel runs.
MainWindow::~MainWindow() {
    workspace_.program().stop();
    workspace_.cancel_work();
}

Canvas& MainWindow::canvas() const { return workbench_->canvas(); }

void MainWindow::show_title() { setWindowTitle(tr("%1 – gridlens").arg(workspace_.document().title())); }

void MainWindow::show_activity() {
    const bool shows_older = workspace_.busy() && workspace_.trace() != nullptr;
    activity_->setText(shows_older         ? tr("Running the kernel… The picture is still the last run's.")
                       : workspace_.busy() ? tr("Running the kernel…")
                                           : wording::describe_guesses(workspace_.scenario()));
    set_role(activity_, workspace_.busy() ? "warning" : "muted");
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_->may_leave());
    if (event->isAccepted()) workspace_.document().discard();
}

void MainWindow::set_theme(Theme theme) {
    theme.type_percent = std::clamp(theme.type_percent, Theme::smallest_type, Theme::largest_type);
    theme_ = theme;
    Theme{theme_.dark, presents_ ? std::max(theme_.type_percent, Theme::large_type) : theme_.type_percent}.apply();
    theme_.save();
    dark_->setChecked(theme_.dark);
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

QMenu* MainWindow::make_examples_menu() {
    auto* menu = new QMenu(tr("&Examples"), this);
    QString group;
    for (const files::Example& example : files::examples()) {
        if (example.group != std::exchange(group, example.group)) menu->addSection(group);
        add_action(*menu, example.title, {}, [this, id = example.id] {
            files_->open_example(id);
        })->setObjectName("example " + example.id);
    }
    return menu;
}

void MainWindow::add_file_actions(QMenu& menu) {
    QAction* open = add_action(menu, tr("&Open a kernel, scenario or picture…"), {QKeySequence::Open},
                               [this] { files_->ask_and_open(); });
    add_action(menu, tr("&Save"), {QKeySequence::Save}, [this] { files_->save(); });
    add_action(menu, tr("Save as…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S}, [this] { files_->save_as(); });
    QAction* built_in =
        add_action(menu, tr("Use the &built-in picture"), {}, [this] { workspace_.use_picture(nullptr); });
    connect(&workspace_, &Workspace::outcome_changed, built_in,
            [this, built_in] { built_in->setEnabled(workspace_.scenario().own_picture() != nullptr); });
    QAction* own_sheet =
        add_action(menu, tr("Use the built-in &measurements"), {}, [this] { workspace_.measuring().choose_sheet({}); });
    connect(&menu, &QMenu::aboutToShow, own_sheet,
            [this, own_sheet] { own_sheet->setVisible(workspace_.measuring().has_own_sheet()); });
    menu.addSeparator();
    top_bar_->add_tool(tr("Open…"), open, true);
}

void MainWindow::add_code_actions(QMenu& menu) {
    // A text field that has the focus takes this key first.
    add_action(menu, tr("&Paste over the whole source"), {QKeySequence::Paste}, [this] {
        Source source = workspace_.draft();
        source.text = QGuiApplication::clipboard()->text().remove('\r').replace(QChar::Nbsp, ' ').toStdString();
        if (!source.text.empty()) workspace_.edit_source(std::move(source));
    });
    add_action(menu, tr("&Undo an edit"), {QKeySequence::Undo}, [this] { workbench_->source().undo(); });
    add_action(menu, tr("&Find in the source"), {QKeySequence::Find}, [this] { workbench_->source().start_finding(); });
    QAction* run =
        add_action(menu, tr("&Run the program"), {Qt::CTRL | Qt::Key_R}, [this] { workspace_.program().run(); });
    QAction* stop =
        add_action(menu, tr("S&top the program"), {Qt::CTRL | Qt::Key_Period}, [this] { workspace_.program().stop(); });
    connect(&workspace_, &Workspace::program_changed, run, [=, &program = workspace_.program()] {
        run->setEnabled(program.is_offered());
        stop->setEnabled(program.state() != Program::State::Idle);
    });
    add_action(menu, tr("Try a&wkward sizes"), {Qt::Key_F5}, [this] { workspace_.review().try_awkward_sizes(); });
    menu.addSeparator();
}

void MainWindow::add_view_actions(QMenu& menu) {
    const auto add_view = [&](const QString& text, Qt::Key key, auto edit) {
        add_action(menu, text, {key}, [this, edit] { workspace_.change_view(edit); });
    };
    add_view(tr("&Data or threads"), Qt::Key_V,
             [](View& view) { view.mode = view.mode == ViewMode::Data ? ViewMode::Threads : ViewMode::Data; });
    menu.addSeparator();
    const std::array colourings{
        std::pair(tr("Colour by &block"), Qt::Key_B), std::pair(tr("Colour by &thread"), Qt::Key_T),
        std::pair(tr("Colour by &warp"), Qt::Key_W),  std::pair(tr("Colour by access &count"), Qt::Key_C),
        std::pair(tr("Show the &result"), Qt::Key_R), std::pair(tr("Colour by w&asted bytes"), Qt::Key_A)};
    for (std::size_t index = 0; index < colourings.size(); ++index)
        add_view(colourings[index].first, colourings[index].second,
                 [index](View& view) { view.colour_by(static_cast<Colouring>(index)); });
    menu.addSeparator();
    add_action(menu, tr("Zoom &in"), {Qt::Key_Plus, Qt::Key_Equal}, [this] { canvas().zoom(2); });
    add_action(menu, tr("Zoom &out"), {Qt::Key_Minus}, [this] { canvas().zoom(0.5); });
    add_action(menu, tr("&Fit to the window"), {Qt::Key_F}, [this] { canvas().fit(); });
    add_action(menu, tr("Clear the &selection"), {Qt::Key_Escape}, [this] {
        if (workspace_.selection().spot.empty()) workspace_.set_presenting(false);
        workspace_.select({});
        workspace_.change_view([](View& view) { view.lights_differences = false; });
        canvas().setFocus();
    });
}

void MainWindow::add_page_actions(QMenu& menu) {
    const std::array pages{tr("The selected &thread"),
                           tr("&Warp and memory"),
                           tr("&Memory spaces"),
                           tr("&Occupancy"),
                           tr("&Blocks on SMs"),
                           tr("&Compare shapes"),
                           tr("&Host and device timeline"),
                           tr("&Experiments")};
    for (int page = 0; page < static_cast<int>(pages.size()); ++page)
        add_action(menu, pages[page], {Qt::Key_1 + page},
                   [this, page] { workspace_.show_page(static_cast<Page>(page)); });
}

void MainWindow::add_appearance_actions(QMenu& menu) {
    const auto set_type = [this](int percent) { set_theme({theme_.dark, percent}); };
    add_action(menu, tr("&Large type on or off"), {Qt::Key_F2}, [=, this] {
        set_type(theme_.type_percent > Theme::usual_type ? Theme::usual_type : Theme::large_type);
    });
    top_bar_->add_tool(tr("A−"), add_action(menu, tr("S&maller type"), {Qt::CTRL | Qt::Key_Minus},
                                            [=, this] { set_type(theme_.type_percent - 15); }));
    top_bar_->add_tool(tr("A+"),
                       add_action(menu, tr("Lar&ger type"), {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal},
                                  [=, this] { set_type(theme_.type_percent + 15); }));
    dark_ = add_action(menu, tr("Dar&k"), {Qt::Key_F3}, [this] { set_theme({!theme_.dark, theme_.type_percent}); });
    dark_->setCheckable(true);
    dark_->setChecked(theme_.dark);
    const bool is_chinese = wording::language() == "zh";
    add_action(menu, is_chinese ? QStringLiteral("English") : QStringLiteral("中文 (Chinese)"), {Qt::CTRL | Qt::Key_L},
               [=, this] { Q_EMIT language_chosen(is_chinese ? QStringLiteral("en") : QStringLiteral("zh")); });
    add_action(menu, tr("F&ull screen"), {Qt::Key_F11},
               [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
}

void MainWindow::add_teaching_actions(QMenu& menu) {
    add_action(menu, tr("&Present, or stop presenting"), {Qt::Key_F9},
               [this] { workspace_.set_presenting(!workspace_.is_presenting()); });
    add_action(menu, tr("&Another panel, when presenting"), {Qt::Key_P}, [this] {
        workspace_.show_panel(workspace_.panel() == Panel::Results
                                  ? Panel::Source
                                  : static_cast<Panel>(static_cast<int>(workspace_.panel()) + 1));
    });
    add_action(menu, tr("&Spotlight on the selection"), {Qt::Key_S},
               [this] { workspace_.set_spotlight(!workspace_.has_spotlight()); });
    add_action(menu, tr("&Next step"), {Qt::Key_PageDown}, [this] { move_in_lesson(true); });
    add_action(menu, tr("Step &back"), {Qt::Key_PageUp}, [this] { move_in_lesson(false); });
    add_action(menu, tr("&Reset the step or the view"), {Qt::Key_Home}, [this] {
        workspace_.select({});
        canvas().fit();
        if (workspace_.course().lesson() != nullptr) workspace_.course().reset();
    });
    add_action(menu, tr("Chec&k the exercise"), {Qt::Key_F6}, [this] { workspace_.course().check(); });
    menu.addSeparator();
    add_action(menu, tr("&Copy the view"), {Qt::CTRL | Qt::SHIFT | Qt::Key_C},
               [this] { QGuiApplication::clipboard()->setImage(workbench_->slide()); });
    add_action(menu, tr("Save the &view as a PNG…"), {Qt::CTRL | Qt::Key_E},
               [this] { files_->save_picture(workbench_->slide()); });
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
    statusBar()->setVisible(!presents_);
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, presents_));
    set_theme(theme_);
    canvas().setFocus();
}

}  // namespace gridlens::ui
