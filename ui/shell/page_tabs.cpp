#include "ui/shell/page_tabs.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QPushButton>
#include <QStackedLayout>
#include <algorithm>

#include "ui/views/cost/pages.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/segmented_control.h"

namespace gridlens::ui {

PageTabs::PageTabs(Session& session, QWidget* first)
    : session_(session),
      tabs_{{tr("Memory"), {Page::Warp, Page::Spaces}, {tr("Warp and memory"), tr("Memory spaces")}},
            {tr("SMs"), {Page::Occupancy, Page::Blocks}, {tr("Occupancy"), tr("Blocks on SMs")}},
            {tr("Shapes"), {Page::Shapes}},
            {tr("Host"), {Page::Timeline, Page::Experiments}, {tr("Timeline"), tr("Experiments")}}},
      strip_(new QWidget),
      buttons_(new QButtonGroup(this)),
      within_(new SegmentedControl(tr("Page"), {})),
      stack_(new QStackedLayout),
      pages_{{Page::Thread, first}} {
    set_role(this, "panel");
    setAttribute(Qt::WA_StyledBackground);

    set_role(strip_, "tabs");
    strip_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout(strip_);
    row->setContentsMargins(4, 0, 4, 0);
    row->setSpacing(0);
    for (const Tab& tab : tabs_) {
        auto* button = new QPushButton(tab.name);
        set_role(button, "tab");
        button->setObjectName("tab " + tab.name);
        button->setCheckable(true);
        button->setFocusPolicy(Qt::TabFocus);
        buttons_->addButton(button, row->count());
        row->addWidget(button, button->fontMetrics().horizontalAdvance(tab.name) + em(this));
    }
    within_->setProperty("compact", true);
    auto* indented = new QHBoxLayout;
    indented->setContentsMargins(12, 6, 12, 0);
    indented->addWidget(within_, 0, Qt::AlignLeft);
    stack_->addWidget(first);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(strip_);
    column->addLayout(indented);
    column->addLayout(stack_, 1);

    connect(buttons_, &QButtonGroup::idClicked, this,
            [this](int tab) { session_.presentation.show_page(tabs_[tab].pages[tabs_[tab].last_shown]); });
    connect(within_, &SegmentedControl::chosen, this,
            [this](int page) { session_.presentation.show_page(tabs_[buttons_->checkedId()].pages[page]); });
    connect(&session.presentation, &PresentationModel::page_changed, this, &PageTabs::show_page);
    show_page();
}

void PageTabs::show_page() {
    const Page page = session_.presentation.page();
    if (!pages_.contains(page)) stack_->addWidget(pages_[page] = scrolling(make_cost_page(page, session_)));
    stack_->setCurrentWidget(pages_[page]);
    strip_->setVisible(page != Page::Thread);
    if (page == Page::Thread) return within_->hide();
    const auto tab =
        std::ranges::find_if(tabs_, [&](const Tab& each) { return std::ranges::count(each.pages, page) != 0; });
    tab->last_shown = static_cast<int>(std::ranges::find(tab->pages, page) - tab->pages.begin());
    buttons_->button(static_cast<int>(tab - tabs_.begin()))->setChecked(true);
    within_->set_choices(tab->page_names);
    within_->set_current(tab->last_shown);
    within_->setVisible(tab->pages.size() > 1);
}

}  // namespace gridlens::ui
