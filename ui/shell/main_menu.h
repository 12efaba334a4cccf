#pragma once

#include <QMenu>

namespace gridlens::ui {

class MainWindow;
class TopBar;
class Workbench;
class Workspace;

/// Every command, with its keys. One button holds it, because a row of the screen is worth more to the canvas.
class MainMenu : public QMenu {
    Q_OBJECT

public:
    MainMenu(Workspace& workspace, MainWindow& window, Workbench& workbench);

    /// With that button and the commonest commands, for the window to take over.
    [[nodiscard]] TopBar& top_bar() const { return *top_bar_; }

private:
    QMenu* make_examples_menu();
    void add_file_actions(QMenu& menu);
    void add_code_actions(QMenu& menu);
    void add_view_actions(QMenu& menu);
    void add_page_actions(QMenu& menu);
    void add_appearance_actions(QMenu& menu);
    void add_teaching_actions(QMenu& menu);

    Workspace& workspace_;
    MainWindow& window_;
    Workbench& workbench_;
    TopBar* top_bar_ = nullptr;
};

}  // namespace gridlens::ui
