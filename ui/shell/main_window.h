#pragma once

#include <QMainWindow>

#include "ui/shell/theme.h"

namespace gridlens::ui {

class Activity;
class Canvas;
class FileCommands;
class SourcePanel;
class TopBar;
class Workbench;
class Workspace;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace);
    ~MainWindow() override;

    void set_theme(Theme theme);
    void move_in_lesson(bool forwards);

    [[nodiscard]] Theme theme() const { return theme_; }
    [[nodiscard]] Canvas& canvas() const;
    [[nodiscard]] SourcePanel& source() const;
    [[nodiscard]] FileCommands& files() const { return *files_; }

Q_SIGNALS:
    void theme_changed();
    /// `en` or `zh`.
    void language_chosen(const QString& language);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void follow_presenting();
    void show_title();

    Workspace& workspace_;
    Theme theme_;
    FileCommands* files_;
    Workbench* workbench_;
    TopBar* top_bar_ = nullptr;
    bool presents_ = false;
    Activity* activity_;
};

}  // namespace gridlens::ui
