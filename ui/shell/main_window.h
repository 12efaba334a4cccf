#pragma once

#include <QMainWindow>

#include "ui/shell/theme.h"

namespace gridlens::ui {

class ActivityBar;
class Canvas;
class FileCommands;
class GradePanel;
class LessonEditor;
class SourcePanel;
class TopBar;
class Workbench;
struct Session;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Session& session);
    ~MainWindow() override;

    void set_theme(Theme theme);
    /// Past a lesson's last step, or from a solved exercise, it goes on through the syllabus.
    void move_in_lesson(bool forwards);
    void show_grading();

    [[nodiscard]] Theme theme() const { return theme_; }
    [[nodiscard]] Canvas& canvas() const;
    [[nodiscard]] SourcePanel& source() const;
    [[nodiscard]] FileCommands& files() const { return *files_; }
    [[nodiscard]] LessonEditor& lesson_editor() const { return *lesson_editor_; }

    void choose_language(const QString& language) { Q_EMIT language_chosen(language); }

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

    Session& session_;
    Theme theme_;
    FileCommands* files_;
    Workbench* workbench_;
    LessonEditor* lesson_editor_;
    GradePanel* grading_ = nullptr;  ///< Made when it is first opened.
    TopBar* top_bar_ = nullptr;
    bool presents_ = false;
    ActivityBar* activity_;
};

}  // namespace gridlens::ui
