#pragma once

#include <QTabBar>

namespace gridlens::ui {

class Document;
class ProgramModel;
class ProjectModel;

/// A tab for each file of the open project. Hidden while there is none.
class FileTabs : public QTabBar {
    Q_OBJECT

public:
    struct Models {
        Document& document;
        ProjectModel& project;
        ProgramModel& program;
    };

    explicit FileTabs(const Models& models, QWidget* parent = nullptr);

private:
    void refresh();

    Models models_;
    bool is_refreshing_ = false;
};

}  // namespace gridlens::ui
