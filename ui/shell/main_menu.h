#pragma once

#include <QMenu>

namespace gridlens::ui {

class MainWindow;
class TopBar;
class Workbench;
struct Session;

/// Every command, with its shortcuts. It opens from one button, because a menu bar would take a row of the screen from
/// the canvas.
class MainMenu : public QMenu {
    Q_OBJECT

public:
    MainMenu(Session& session, MainWindow& window, Workbench& workbench);

    /// The toolbar with the menu's button and the most common commands. The window takes ownership of it.
    [[nodiscard]] TopBar& top_bar() const { return *top_bar_; }

private:
    QMenu* make_examples_menu();
    void add_file_actions(QMenu& menu);
    void add_code_actions(QMenu& menu);
    void add_view_actions(QMenu& menu);
    void add_step_actions(QMenu& menu);
    void add_page_actions(QMenu& menu);
    void add_appearance_actions(QMenu& menu);
    void add_teaching_actions(QMenu& menu);
    void move_by_clicker(bool forwards);

    Session& session_;
    MainWindow& window_;
    Workbench& workbench_;
    TopBar* top_bar_ = nullptr;
};

}  // namespace gridlens::ui
