#pragma once

#include <QWidget>
#include <map>

#include "ui/workspace/view.h"

class QButtonGroup;
class QStackedLayout;

namespace gridlens::ui {

class SegmentedControl;
class Workspace;

/// The tabs beside the canvas. A page is built when it is first opened.
class PageTabs : public QWidget {
    Q_OBJECT

public:
    /// `first` is what `Page::Thread` shows.
    PageTabs(Workspace& workspace, QWidget* first);

private:
    struct Tab {
        QString name;
        std::vector<Page> pages;
        QStringList page_names{};
        int last_shown = 0;
    };

    void show_page();

    Workspace& workspace_;
    std::vector<Tab> tabs_;
    QButtonGroup* buttons_;
    SegmentedControl* within_;
    QStackedLayout* stack_;
    std::map<Page, QWidget*> pages_;
};

}  // namespace gridlens::ui
