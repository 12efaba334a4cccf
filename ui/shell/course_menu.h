#pragma once

#include <QMenu>

namespace gridlens::ui {

class FileCommands;
class Workspace;

/// The tracks, lessons and exercises, with what has been done ticked; and making one's own.
class CourseMenu : public QMenu {
    Q_OBJECT

public:
    CourseMenu(Workspace& workspace, FileCommands& files, QWidget* window);

private:
    void offer();

    Workspace& workspace_;
    FileCommands& files_;
};

}  // namespace gridlens::ui
