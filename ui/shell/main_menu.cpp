#include "ui/shell/main_menu.h"

#include <QClipboard>
#include <QGuiApplication>
#include <utility>

#include "ui/canvas/canvas.h"
#include "ui/files/examples.h"
#include "ui/files/text_encoding.h"
#include "ui/panels/source_panel.h"
#include "ui/shell/course_menu.h"
#include "ui/shell/file_commands.h"
#include "ui/shell/key_list.h"
#include "ui/shell/main_window.h"
#include "ui/shell/top_bar.h"
#include "ui/shell/workbench.h"
#include "ui/wording/language.h"
#include "ui/workspace/course.h"
#include "ui/workspace/document.h"
#include "ui/workspace/measuring.h"
#include "ui/workspace/program.h"
#include "ui/workspace/review.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

template <class Effect>
QAction* add_action(QMenu& menu, const QString& text, const QList<QKeySequence>& keys, Effect effect) {
    QAction* action = menu.addAction(text);
    action->setShortcuts(keys);
    QObject::connect(action, &QAction::triggered, &menu, std::move(effect));
    return action;
}

}  // namespace

MainMenu::MainMenu(Workspace& workspace, MainWindow& window, Workbench& workbench)
    : QMenu(&window), workspace_(workspace), window_(window), workbench_(workbench) {
    auto* lessons = new CourseMenu(workspace, window.files(), &window);
    QMenu* examples = make_examples_menu();
    top_bar_ = new TopBar(workspace, examples, lessons);
    add_file_actions(*this);
    add_code_actions(*this);
    addMenu(lessons);
    addMenu(examples);
    add_teaching_actions(*addMenu(tr("In &class")));
    add_view_actions(*addMenu(tr("&View")));
    add_page_actions(*addMenu(tr("Wh&y this shape")));
    add_appearance_actions(*addMenu(tr("&Appearance")));
    addSeparator();
    add_action(*this, tr("&Mouse and keys"), {Qt::Key_F1, Qt::Key_Question}, [this] { show_keys(window_); });
    add_action(*this, tr("&Quit"), {Qt::CTRL | Qt::Key_Q}, [this] { window_.close(); });
    top_bar_->add_menu(this);
}

QMenu* MainMenu::make_examples_menu() {
    auto* menu = new QMenu(tr("&Examples"), this);
    QString group;
    for (const files::Example& example : files::examples()) {
        if (example.group != std::exchange(group, example.group)) menu->addSection(group);
        add_action(*menu, example.title, {}, [this, id = example.id] {
            window_.files().open_example(id);
        })->setObjectName("example " + example.id);
    }
    return menu;
}

void MainMenu::add_file_actions(QMenu& menu) {
    QAction* open = add_action(menu, tr("&Open a kernel, scenario or picture…"), {QKeySequence::Open},
                               [this] { window_.files().ask_and_open(); });
    add_action(menu, tr("&Save"), {QKeySequence::Save}, [this] { window_.files().save(); });
    add_action(menu, tr("Save as…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S}, [this] { window_.files().save_as(); });
    QMenu* encodings = menu.addMenu(tr("Read the file in another e&ncoding"));
    for (const char* name : files::offered_encodings)
        add_action(*encodings, name, {}, [this, name] { window_.files().choose_encoding(name); })->setCheckable(true);
    connect(&menu, &QMenu::aboutToShow, encodings, [this, encodings] {
        const std::string& current = workspace_.draft().encoding;
        encodings->setEnabled(workspace_.document().is_source_file());
        for (QAction* each : encodings->actions())
            each->setChecked(each->text().toStdString() == (current.empty() ? "UTF-8" : current));
    });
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

void MainMenu::add_code_actions(QMenu& menu) {
    // A text field that has the focus takes this key first.
    add_action(menu, tr("&Paste over the whole source"), {QKeySequence::Paste}, [this] {
        Source source = workspace_.draft();
        source.text = QGuiApplication::clipboard()->text().remove('\r').replace(QChar::Nbsp, ' ').toStdString();
        if (!source.text.empty()) workspace_.edit_source(std::move(source));
    });
    add_action(menu, tr("&Undo an edit"), {QKeySequence::Undo}, [this] { workbench_.source().undo(); });
    add_action(menu, tr("&Find in the source"), {QKeySequence::Find}, [this] { workbench_.source().start_finding(); });
    QAction* run =
        add_action(menu, tr("&Run the program"), {Qt::CTRL | Qt::Key_R}, [this] { workspace_.program().run(); });
    add_action(menu, tr("S&top the program or the run"), {Qt::CTRL | Qt::Key_Period}, [this] {
        workspace_.program().stop();
        workspace_.stop_run();
    });
    connect(&workspace_, &Workspace::program_changed, run,
            [this, run] { run->setEnabled(workspace_.program().is_offered()); });
    add_action(menu, tr("Try a&wkward sizes"), {Qt::Key_F5}, [this] { workspace_.review().try_awkward_sizes(); });
    menu.addSeparator();
}

void MainMenu::add_view_actions(QMenu& menu) {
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
    add_action(menu, tr("Zoom &in"), {Qt::Key_Plus, Qt::Key_Equal}, [this] { window_.canvas().zoom(2); });
    add_action(menu, tr("Zoom &out"), {Qt::Key_Minus}, [this] { window_.canvas().zoom(0.5); });
    add_action(menu, tr("&Fit to the window"), {Qt::Key_F}, [this] { window_.canvas().fit(); });
    add_action(menu, tr("Clear the &selection"), {Qt::Key_Escape}, [this] {
        if (workspace_.selection().spot.empty()) workspace_.set_presenting(false);
        workspace_.select({});
        workspace_.change_view([](View& view) { view.lights_differences = false; });
        window_.canvas().setFocus();
    });
}

void MainMenu::add_page_actions(QMenu& menu) {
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

void MainMenu::add_appearance_actions(QMenu& menu) {
    const auto set_type = [this](int percent) { window_.set_theme({window_.theme().dark, percent}); };
    add_action(menu, tr("&Large type on or off"), {Qt::Key_F2}, [=, this] {
        set_type(window_.theme().type_percent > Theme::usual_type ? Theme::usual_type : Theme::large_type);
    });
    top_bar_->add_tool(tr("A−"), add_action(menu, tr("S&maller type"), {Qt::CTRL | Qt::Key_Minus},
                                            [=, this] { set_type(window_.theme().type_percent - 15); }));
    top_bar_->add_tool(tr("A+"),
                       add_action(menu, tr("Lar&ger type"), {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal},
                                  [=, this] { set_type(window_.theme().type_percent + 15); }));
    QAction* dark = add_action(menu, tr("Dar&k"), {Qt::Key_F3}, [this] {
        window_.set_theme({!window_.theme().dark, window_.theme().type_percent});
    });
    dark->setCheckable(true);
    dark->setChecked(window_.theme().dark);
    connect(&window_, &MainWindow::theme_changed, dark, [this, dark] { dark->setChecked(window_.theme().dark); });
    const bool is_chinese = wording::language() == "zh";
    add_action(menu, is_chinese ? QStringLiteral("English") : QStringLiteral("中文 (Chinese)"), {Qt::CTRL | Qt::Key_L},
               [=, this] { Q_EMIT window_.language_chosen(is_chinese ? QStringLiteral("en") : QStringLiteral("zh")); });
    add_action(menu, tr("F&ull screen"), {Qt::Key_F11},
               [this] { window_.setWindowState(window_.windowState() ^ Qt::WindowFullScreen); });
}

void MainMenu::add_teaching_actions(QMenu& menu) {
    add_action(menu, tr("&Present, or stop presenting"), {Qt::Key_F9},
               [this] { workspace_.set_presenting(!workspace_.is_presenting()); });
    add_action(menu, tr("&Another panel, when presenting"), {Qt::Key_P}, [this] {
        workspace_.show_panel(workspace_.panel() == Panel::Results
                                  ? Panel::Source
                                  : static_cast<Panel>(static_cast<int>(workspace_.panel()) + 1));
    });
    add_action(menu, tr("&Spotlight on the selection"), {Qt::Key_S},
               [this] { workspace_.set_spotlight(!workspace_.has_spotlight()); });
    add_action(menu, tr("&Next step"), {Qt::Key_PageDown}, [this] { window_.move_in_lesson(true); });
    add_action(menu, tr("Step &back"), {Qt::Key_PageUp}, [this] { window_.move_in_lesson(false); });
    add_action(menu, tr("&Reset the step or the view"), {Qt::Key_Home}, [this] {
        workspace_.select({});
        window_.canvas().fit();
        if (workspace_.course().lesson() != nullptr) workspace_.course().reset();
    });
    add_action(menu, tr("Chec&k the exercise"), {Qt::Key_F6}, [this] { workspace_.course().check(); });
    menu.addSeparator();
    add_action(menu, tr("&Copy the view"), {Qt::CTRL | Qt::SHIFT | Qt::Key_C},
               [this] { QGuiApplication::clipboard()->setImage(workbench_.slide()); });
    add_action(menu, tr("Save the &view as a PNG…"), {Qt::CTRL | Qt::Key_E},
               [this] { window_.files().save_picture(workbench_.slide()); });
}

}  // namespace gridlens::ui
