#include "ui/shell/page_tabs.h"

#include <QButtonGroup>
#include <QStackedLayout>
#include <algorithm>

#include "ui/pages/page.h"
#include "ui/style/segmented_control.h"

namespace gridlens::ui {

PageTabs::PageTabs(Workspace& workspace, QWidget* first)
    : workspace_(workspace),
      tabs_{{tr("Thread"), {Page::Thread}},
            {tr("Memory"), {Page::Warp, Page::Spaces}, {tr("Warp and memory"), tr("Memory spaces")}},
            {tr("SMs"), {Page::Occupancy, Page::Blocks}, {tr("Occupancy"), tr("Blocks on SMs")}},
            {tr("Shapes"), {Page::Shapes}},
            {tr("Host"), {Page::Timeline, Page::Experiments}, {tr("Timeline"), tr("Experiments")}}},
      buttons_(new QButtonGroup(this)),
      within_(new SegmentedControl(tr("Page"), {})),
      stack_(new QStackedLayout),
      pages_{{Page::Thread, first}} {
    set_role(this, "panel");
    setAttribute(Qt::WA_StyledBackground);
    auto* strip = new QWidget;
    set_role(strip, "tabs");
    strip->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout(strip);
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
    column->addWidget(strip);
    column->addLayout(indented);
    column->addLayout(stack_, 1);

    connect(buttons_, &QButtonGroup::idClicked, this,
            [this](int tab) { workspace_.show_page(tabs_[tab].pages[tabs_[tab].last_shown]); });
    connect(within_, &SegmentedControl::chosen, this,
            [this](int page) { workspace_.show_page(tabs_[buttons_->checkedId()].pages[page]); });
    connect(&workspace, &Workspace::page_changed, this, &PageTabs::show_page);
    show_page();
}

void PageTabs::show_page() {
    // In the order of `Page`, after the first.
    constexpr std::array makers{make_warp_page,   make_spaces_page,   make_occupancy_page,  make_blocks_page,
                                make_shapes_page, make_timeline_page, make_experiments_page};
    const Page page = workspace_.page();
    if (!pages_.contains(page))
        stack_->addWidget(pages_[page] = scrolling(makers[static_cast<int>(page) - 1](workspace_)));
    stack_->setCurrentWidget(pages_[page]);
    const auto tab =
        std::ranges::find_if(tabs_, [&](const Tab& each) { return std::ranges::count(each.pages, page) != 0; });
    tab->last_shown = static_cast<int>(std::ranges::find(tab->pages, page) - tab->pages.begin());
    buttons_->button(static_cast<int>(tab - tabs_.begin()))->setChecked(true);
    within_->set_choices(tab->page_names);
    within_->set_current(tab->last_shown);
    within_->setVisible(tab->pages.size() > 1);
}

}  // namespace gridlens::ui
