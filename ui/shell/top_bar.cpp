#include "ui/shell/top_bar.h"

#include <QPushButton>

#include "ui/style/segmented_control.h"
#include "ui/style/widgets.h"
#include "ui/workspace/document.h"
#include "ui/workspace/playback.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {

TopBar::TopBar(Workspace& workspace, QMenu* examples, QMenu* lessons, QWidget* parent)
    : QToolBar(parent),
      workspace_(workspace),
      example_(new QPushButton),
      mode_(new SegmentedControl(tr("View"), {tr("Data"), tr("Threads")})),
      colouring_(new SegmentedControl(
          tr("Colour by"), {tr("Block"), tr("Thread"), tr("Warp"), tr("Count"), tr("Result"), tr("Waste")})) {
    setMovable(false);
    toggleViewAction()->setVisible(false);
    set_role(example_, "tool");
    example_->setAccessibleName(tr("Example"));
    example_->setMenu(examples);
    example_->setFocusPolicy(Qt::TabFocus);
    colouring_->button(static_cast<int>(Colouring::Waste))
        ->setToolTip(tr("The bytes that are moved with an element, and not used"));
    const auto add_space = [this] {
        auto* space = new QWidget;
        space->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        addWidget(space);
    };
    auto* course = new QPushButton(tr("Lessons") + QStringLiteral("  ▾"));
    set_role(course, "tool");
    course->setAccessibleName(tr("Lessons"));
    course->setFocusPolicy(Qt::TabFocus);
    course->setMenu(lessons);
    addWidget(course);
    addWidget(example_);
    add_space();
    addWidget(mode_);
    optional_ << addWidget(make_label(' ' + tr("Colour by"), "muted"));
    addWidget(colouring_);
    add_space();

    connect(mode_, &SegmentedControl::chosen, this,
            [this](int mode) { workspace_.change_view([&](View& view) { view.mode = static_cast<ViewMode>(mode); }); });
    connect(colouring_, &SegmentedControl::chosen, this, [this](int colouring) {
        workspace_.change_view([&](View& view) { view.colour_by(static_cast<Colouring>(colouring)); });
    });
    connect(&workspace, &Workspace::outcome_changed, this, &TopBar::refresh);
    connect(&workspace, &Workspace::document_changed, this, &TopBar::refresh);
    connect(&workspace, &Workspace::view_changed, this, &TopBar::refresh);
    // A replay has colours of its own.
    connect(&workspace, &Workspace::playback_changed, this,
            [this] { colouring_->setEnabled(!workspace_.playback().schedule()); });
}

void TopBar::add_tool(const QString& text, QAction* action, bool optional) {
    auto* button = new QPushButton(text);
    set_role(button, "tool");
    button->setFocusPolicy(Qt::TabFocus);
    button->setAccessibleName(action->iconText());
    button->setToolTip(
        QStringLiteral("%1 (%2)").arg(action->iconText(), action->shortcut().toString(QKeySequence::NativeText)));
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QAction* place = addWidget(button);
    if (optional) optional_ << place;
}

void TopBar::resizeEvent(QResizeEvent* event) {
    QToolBar::resizeEvent(event);
    for (QAction* part : optional_) part->setVisible(width() >= em(this, 92));
    refresh();
}

void TopBar::add_menu(QMenu* menu) {
    auto* button = new QPushButton(tr("Menu"));
    set_role(button, "tool");
    button->setFocusPolicy(Qt::TabFocus);
    button->setShortcut(Qt::Key_F10);
    button->setMenu(menu);
    insertWidget(actions().front(), button);
}

void TopBar::refresh() {
    const View& view = workspace_.view();
    const QString title = fontMetrics().elidedText(workspace_.document().title(), Qt::ElideMiddle,
                                                   em(this, width() >= em(this, 92) ? 15 : 10));
    example_->setText(QString(title).replace('&', QStringLiteral("&&")) + QStringLiteral("  ▾"));
    mode_->set_current(static_cast<int>(view.mode));
    mode_->button(static_cast<int>(ViewMode::Data))
        ->setEnabled(workspace_.trace() == nullptr || !workspace_.trace()->buffers.empty());
    const bool by_variable = view.mode == ViewMode::Threads && !view.variable.empty();
    colouring_->set_current(by_variable ? -1 : static_cast<int>(view.shown_colouring()));
    for (const Colouring of_data : {Colouring::Count, Colouring::Result, Colouring::Waste})
        colouring_->button(static_cast<int>(of_data))->setEnabled(view.mode == ViewMode::Data);
}

}  // namespace gridlens::ui
