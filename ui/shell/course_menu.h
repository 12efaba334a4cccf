#pragma once

#include <QMenu>

#include "ui/course/syllabus.h"

namespace gridlens::ui {

class MainWindow;
struct Session;

/// The syllabus with its progress, the user's own lessons, and the commands for making and grading them.
class CourseMenu : public QMenu {
    Q_OBJECT

public:
    CourseMenu(Session& session, MainWindow& window);

private:
    void offer();
    void add_item(QMenu& menu, const QString& text, const QString& path);
    void add_own(QMenu& menu);
    void add_authoring(QMenu& menu);
    void edit_open_file();

    Session& session_;
    MainWindow& window_;
};

}  // namespace gridlens::ui
