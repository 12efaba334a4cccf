#pragma once

#include <QWidget>
#include <map>

#include "ui/session/view.h"

class QButtonGroup;
class QStackedLayout;

namespace gridlens::ui {

class SegmentedControl;
struct Session;

/// Beside the canvas: the Cost view's tabs, or else the inspector. A page is built when it is first opened.
class PageTabs : public QWidget {
    Q_OBJECT

public:
    /// `first` is what `Page::Thread` shows.
    PageTabs(Session& session, QWidget* first);

private:
    struct Tab {
        QString name;
        std::vector<Page> pages;
        QStringList page_names{};
        int last_shown = 0;
    };

    void show_page();

    Session& session_;
    std::vector<Tab> tabs_;
    QWidget* strip_;
    QButtonGroup* buttons_;
    SegmentedControl* within_;
    QStackedLayout* stack_;
    std::map<Page, QWidget*> pages_;
};

}  // namespace gridlens::ui
