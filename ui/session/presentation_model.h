#pragma once

#include <QObject>

#include "ui/session/view.h"

namespace gridlens::ui {

/// Which view is open, which page or panel is shown beside the canvas, and whether the window is set up for a
/// projector.
class PresentationModel : public QObject {
    Q_OBJECT

public:
    /// The Cost view opens on the page that it showed last.
    void show_view(MainView view);
    /// Also opens the view that has that page.
    void show_page(Page page);
    void set_presenting(bool presents);
    void show_panel(PresenterPanel panel);

    [[nodiscard]] MainView view() const { return view_; }
    [[nodiscard]] Page page() const { return view_ == MainView::Cost ? cost_page_ : Page::Thread; }
    [[nodiscard]] bool is_presenting() const { return is_presenting_; }
    [[nodiscard]] PresenterPanel panel() const { return panel_; }

    /// Brings a window that has just been made up to date.
    void announce();

Q_SIGNALS:
    /// The view or the page has changed.
    void page_changed();
    /// Presenting has been turned on or off, or `panel()` has changed.
    void presenting_changed();

private:
    MainView view_ = MainView::Owners;
    Page cost_page_ = Page::Warp;
    PresenterPanel panel_ = PresenterPanel::Source;
    bool is_presenting_ = false;
};

}  // namespace gridlens::ui
