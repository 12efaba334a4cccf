#include "ui/shell/main_menu.h"

#include <QClipboard>
#include <QGuiApplication>
#include <utility>

#include "ui/course/examples.h"
#include "ui/files/text_encoding.h"
#include "ui/session/session.h"
#include "ui/shell/course_menu.h"
#include "ui/shell/export_commands.h"
#include "ui/shell/file_commands.h"
#include "ui/shell/key_list.h"
#include "ui/shell/main_window.h"
#include "ui/shell/top_bar.h"
#include "ui/shell/workbench.h"
#include "ui/views/common/source_panel.h"
#include "ui/views/course/lesson_editor.h"
#include "ui/views/owners/canvas/canvas.h"
#include "ui/wording/language.h"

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

MainMenu::MainMenu(Session& session, MainWindow& window, Workbench& workbench)
    : QMenu(&window), session_(session), window_(window), workbench_(workbench) {
    auto* lessons = new CourseMenu(session, window);
    QMenu* examples = make_examples_menu();
    top_bar_ = new TopBar(session, examples, lessons);
    add_file_actions(*this);
    add_code_actions(*this);
    addMenu(lessons);
    addMenu(examples);
    add_teaching_actions(*addMenu(tr("In &class")));
    add_view_actions(*addMenu(tr("&View")));
    add_step_actions(*addMenu(tr("Steps and &debugger")));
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
    QMenu* holder = menu;
    for (const course::Example& example : course::examples()) {
        if (example.group != std::exchange(group, example.group)) {
            // A menu that held every example would be taller than a projector's screen.
            menu->addSection(example.is_pattern ? QString() : group);
            holder = example.is_pattern ? menu->addMenu(group) : menu;
        }
        add_action(*holder, example.title, {}, [this, id = example.id] {
            window_.files().open_example(id);
        })->setObjectName("example " + example.id);
    }
    return menu;
}

void MainMenu::add_file_actions(QMenu& menu) {
    add_action(menu, tr("&Open a kernel, scenario or picture…"), {QKeySequence::Open},
               [this] { window_.files().ask_and_open(); });
    add_action(menu, tr("&Save"), {QKeySequence::Save}, [this] {
        session_.lesson_draft.lesson() != nullptr ? window_.lesson_editor().save() : window_.files().save();
    });
    add_action(menu, tr("Save as…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S}, [this] { window_.files().save_as(); });
    add_action(menu, tr("E&xport the view…"), {Qt::CTRL | Qt::Key_E}, [this] { export_open_view(session_, &window_); });
    add_action(menu, tr("Cop&y the view"), {Qt::CTRL | Qt::SHIFT | Qt::Key_C},
               [this] { copy_view(session_, &window_); });
    QMenu* encodings = menu.addMenu(tr("Read the file in another e&ncoding"));
    for (const char* name : files::offered_encodings)
        add_action(*encodings, name, {}, [this, name] { window_.files().choose_encoding(name); })->setCheckable(true);
    connect(&menu, &QMenu::aboutToShow, encodings, [this, encodings] {
        const std::string& current = session_.scenario.draft().encoding;
        encodings->setEnabled(session_.document.is_source_file());
        for (QAction* each : encodings->actions())
            each->setChecked(each->text().toStdString() == (current.empty() ? "UTF-8" : current));
    });
    QAction* built_in =
        add_action(menu, tr("Use the &built-in picture"), {}, [this] { session_.scenario.use_picture(nullptr); });
    connect(&session_.run, &RunModel::outcome_changed, built_in,
            [this, built_in] { built_in->setEnabled(session_.scenario.current().own_picture() != nullptr); });
    QAction* own_sheet =
        add_action(menu, tr("Use the built-in &measurements"), {}, [this] { session_.measuring.choose_sheet({}); });
    connect(&menu, &QMenu::aboutToShow, own_sheet,
            [this, own_sheet] { own_sheet->setVisible(session_.measuring.has_own_sheet()); });
    menu.addSeparator();
}

void MainMenu::add_code_actions(QMenu& menu) {
    // A text field that has the focus takes this key first.
    add_action(menu, tr("&Paste over the whole source"), {QKeySequence::Paste}, [this] {
        Source source = session_.scenario.draft();
        source.text = QGuiApplication::clipboard()->text().remove('\r').replace(QChar::Nbsp, ' ').toStdString();
        if (!source.text.empty()) session_.scenario.edit_source(std::move(source));
    });
    add_action(menu, tr("&Undo an edit"), {QKeySequence::Undo}, [this] {
        session_.lesson_draft.lesson() != nullptr ? session_.lesson_draft.history().undo() : workbench_.source().undo();
    });
    add_action(menu, tr("&Find in the source"), {QKeySequence::Find}, [this] { workbench_.source().start_finding(); });
    QAction* run = add_action(menu, tr("&Run the program"), {Qt::CTRL | Qt::Key_R}, [this] { session_.program.run(); });
    add_action(menu, tr("S&top the program or the run"), {Qt::CTRL | Qt::Key_Period}, [this] {
        session_.program.stop();
        session_.run.stop();
    });
    connect(&session_.program, &ProgramModel::changed, run,
            [this, run] { run->setEnabled(session_.program.is_offered()); });
    add_action(menu, tr("Try a&wkward sizes"), {Qt::Key_F5}, [this] { session_.review.try_awkward_sizes(); });
    menu.addSeparator();
}

void MainMenu::add_view_actions(QMenu& menu) {
    const auto add_view = [&](const QString& text, Qt::Key key, auto edit) {
        add_action(menu, text, {key}, [this, edit] { session_.view.change(edit); });
    };
    const std::array views{tr("&Owners: who handles an element"), tr("St&eps: what happens when"),
                           tr("Cost: wh&y it is slow")};
    for (int view = 0; view < 3; ++view)
        add_action(menu, views[view], {Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + view)},
                   [this, view] { session_.presentation.show_view(static_cast<MainView>(view)); });
    // The keys from 2 on open the pages of the Cost view.
    menu.actions().front()->setShortcuts({Qt::CTRL | Qt::Key_1, Qt::Key_1});
    menu.addSeparator();
    add_view(tr("&Data or threads"), Qt::Key_V,
             [](View& view) { view.mode = view.mode == ViewMode::Data ? ViewMode::Threads : ViewMode::Data; });
    menu.addSeparator();
    add_view(tr("Show the &picture and its blocks"), Qt::Key_I, [](View& view) {
        view.colour_by(Colouring::Block);
        view.shows_picture = true;
    });
    const std::array colourings{
        std::pair(tr("Colour by &block"), Qt::Key_B), std::pair(tr("Colour by &thread"), Qt::Key_T),
        std::pair(tr("Colour by &warp"), Qt::Key_W),  std::pair(tr("Colour by access &count"), Qt::Key_C),
        std::pair(tr("Show the &result"), Qt::Key_R), std::pair(tr("Colour by w&asted bytes"), Qt::Key_A)};
    for (std::size_t index = 0; index < colourings.size(); ++index)
        add_view(colourings[index].first, colourings[index].second,
                 [index](View& view) { view.colour_by(static_cast<Colouring>(index)); });
    menu.addSeparator();
    add_action(menu, tr("Zoom &in"), {Qt::Key_Plus, Qt::Key_Equal}, [this] { workbench_.zoom_picture(2); });
    add_action(menu, tr("Zoom &out"), {Qt::Key_Minus}, [this] { workbench_.zoom_picture(0.5); });
    add_action(menu, tr("&Fit to the window"), {Qt::Key_F}, [this] { workbench_.fit_picture(); });
    add_action(menu, tr("Clear the &selection"), {Qt::Key_Escape}, [this] {
        if (session_.selection.current().pick.empty()) session_.presentation.set_presenting(false);
        session_.selection.select({});
        session_.view.change([](View& view) { view.highlights_differences = false; });
        session_.stepping.clear_choice();
        workbench_.focus_picture();
    });
}

/// A clicker goes through the kernel's steps, and past their ends through the lesson's.
void MainMenu::move_by_clicker(bool forwards) {
    if (session_.presentation.view() != MainView::Steps || !session_.stepping.move(forwards))
        window_.move_in_lesson(forwards);
}

void MainMenu::add_step_actions(QMenu& menu) {
    Debugger& debugger = session_.debugger;
    add_action(menu, tr("Make it &small"), {Qt::Key_M}, [this] {
        if (session_.shrinking.is_offered()) session_.shrinking.shrink(false);
    });
    add_action(menu, tr("Make it small, with a smaller &tile"), {Qt::SHIFT | Qt::Key_M}, [this] {
        if (!session_.shrinking.offered_edits().empty()) session_.shrinking.shrink(true);
    });
    menu.addSeparator();
    add_action(menu, tr("&Next line"), {Qt::Key_F7}, [&debugger] { debugger.step(true); });
    add_action(menu, tr("&Line back"), {Qt::SHIFT | Qt::Key_F7}, [&debugger] { debugger.step(false); });
    add_action(menu, tr("&Run to the next breakpoint"), {Qt::Key_F8}, [&debugger] { debugger.run(true); });
    add_action(menu, tr("Run back to the &previous breakpoint"), {Qt::SHIFT | Qt::Key_F8},
               [&debugger] { debugger.run(false); });
    add_action(menu, tr("Run to the &cursor"), {Qt::Key_F4}, [&debugger] { debugger.run_to_cursor(); });
    add_action(menu, tr("Set or clear a &breakpoint"), {Qt::CTRL | Qt::Key_B},
               [&debugger] { debugger.toggle_breakpoint(debugger.cursor_line()); });
    const auto enable = [this, &menu] {
        for (QAction* action : menu.actions()) action->setEnabled(session_.presentation.view() == MainView::Steps);
    };
    connect(&session_.presentation, &PresentationModel::page_changed, &menu, enable);
    enable();
}

void MainMenu::add_page_actions(QMenu& menu) {
    const std::array pages{tr("&Warp and memory"), tr("&Memory spaces"),  tr("&Occupancy"),
                           tr("&Blocks on SMs"),   tr("&Compare shapes"), tr("&Host and device timeline"),
                           tr("&Experiments")};
    for (int page = 1; page <= static_cast<int>(pages.size()); ++page)
        add_action(menu, pages[page - 1], {Qt::Key_1 + page},
                   [this, page] { session_.presentation.show_page(static_cast<Page>(page)); });
}

void MainMenu::add_appearance_actions(QMenu& menu) {
    const auto set_type = [this](int percent) { window_.set_theme({window_.theme().dark, percent}); };
    add_action(menu, tr("&Large type on or off"), {Qt::Key_F2}, [=, this] {
        set_type(window_.theme().type_percent > Theme::usual_type ? Theme::usual_type : Theme::large_type);
    });
    add_action(menu, tr("S&maller type"), {Qt::CTRL | Qt::Key_Minus},
               [=, this] { set_type(window_.theme().type_percent - 15); });
    add_action(menu, tr("Lar&ger type"), {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal},
               [=, this] { set_type(window_.theme().type_percent + 15); });
    QAction* dark = add_action(menu, tr("Dar&k"), {Qt::Key_F3}, [this] {
        window_.set_theme({!window_.theme().dark, window_.theme().type_percent});
    });
    dark->setCheckable(true);
    dark->setChecked(window_.theme().dark);
    connect(&window_, &MainWindow::theme_changed, dark, [this, dark] { dark->setChecked(window_.theme().dark); });
    const bool is_chinese = wording::language() == "zh";
    add_action(menu, is_chinese ? QStringLiteral("English") : QStringLiteral("中文 (Chinese)"), {Qt::CTRL | Qt::Key_L},
               [=, this] { window_.choose_language(is_chinese ? QStringLiteral("en") : QStringLiteral("zh")); });
    add_action(menu, tr("F&ull screen"), {Qt::Key_F11},
               [this] { window_.setWindowState(window_.windowState() ^ Qt::WindowFullScreen); });
}

void MainMenu::add_teaching_actions(QMenu& menu) {
    top_bar_->add_tool(tr("Present"), add_action(menu, tr("&Present, or stop presenting"), {Qt::Key_F9}, [this] {
                           session_.presentation.set_presenting(!session_.presentation.is_presenting());
                       }));
    add_action(menu, tr("&Another panel, when presenting"), {Qt::Key_P}, [this] {
        session_.presentation.show_panel(
            session_.presentation.panel() == PresenterPanel::Results
                ? PresenterPanel::Source
                : static_cast<PresenterPanel>(static_cast<int>(session_.presentation.panel()) + 1));
    });
    add_action(menu, tr("&Spotlight on the selection"), {Qt::Key_S},
               [this] { session_.selection.set_spotlight(!session_.selection.has_spotlight()); });
    add_action(menu, tr("&Next step"), {Qt::Key_PageDown}, [this] { move_by_clicker(true); });
    add_action(menu, tr("Step &back"), {Qt::Key_PageUp}, [this] { move_by_clicker(false); });
    add_action(menu, tr("&Reset the step or the view"), {Qt::Key_Home}, [this] {
        if (session_.presentation.view() == MainView::Steps) return session_.stepping.go_to_step(0);
        session_.selection.select({});
        window_.canvas().fit();
        if (session_.course.lesson() != nullptr) session_.course.reset();
    });
    add_action(menu, tr("Chec&k the exercise"), {Qt::Key_F6}, [this] { session_.course.check(); });
}

}  // namespace gridlens::ui
