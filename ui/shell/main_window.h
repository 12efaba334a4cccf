#pragma once

#include <QMainWindow>
#include <QTimer>

#include "ui/shell/theme.h"

class QLabel;

namespace gridlens::ui {

class Canvas;
class FileCommands;
class TopBar;
class Workbench;
class Workspace;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace);
    ~MainWindow() override;

    void set_theme(Theme theme);

    [[nodiscard]] Canvas& canvas() const;
    [[nodiscard]] FileCommands& files() const { return *files_; }

Q_SIGNALS:
    /// `en` or `zh`.
    void language_chosen(const QString& language);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QMenu* make_examples_menu();
    void add_file_actions(QMenu& menu);
    void add_code_actions(QMenu& menu);
    void add_view_actions(QMenu& menu);
    void add_page_actions(QMenu& menu);
    void add_appearance_actions(QMenu& menu);
    void add_teaching_actions(QMenu& menu);
    void move_in_lesson(bool forwards);
    void follow_presenting();
    void show_title();
    void show_activity();

    Workspace& workspace_;
    Theme theme_;
    FileCommands* files_;
    Workbench* workbench_;
    TopBar* top_bar_ = nullptr;
    bool presents_ = false;
    QAction* dark_ = nullptr;
    QLabel* activity_;
    QTimer slow_run_;
};

}  // namespace gridlens::ui
