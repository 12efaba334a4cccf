#include "ui/session/presentation_model.h"

#include <utility>

namespace gridlens::ui {

void PresentationModel::show_view(MainView view) {
    if (std::exchange(view_, view) != view) Q_EMIT page_changed();
}

void PresentationModel::show_page(Page page) {
    if (page == Page::Thread) return show_view(MainView::Owners);
    if (this->page() == page) return;
    view_ = MainView::Cost;
    cost_page_ = page;
    Q_EMIT page_changed();
}

void PresentationModel::announce() {
    if (view_ != MainView::Owners) Q_EMIT page_changed();
    Q_EMIT presenting_changed();
}

void PresentationModel::set_presenting(bool presents) {
    if (std::exchange(is_presenting_, presents) != presents) Q_EMIT presenting_changed();
}

void PresentationModel::show_panel(PresenterPanel panel) {
    if (std::exchange(panel_, panel) != panel) Q_EMIT presenting_changed();
}

}  // namespace gridlens::ui
