#include "ui/shell/top_bar.h"

#include <QPushButton>

#include "ui/session/session.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/segmented_control.h"

namespace gridlens::ui {

TopBar::TopBar(Session& session, QMenu* examples, QMenu* lessons, QWidget* parent)
    : QToolBar(parent),
      session_(session),
      example_(new QPushButton),
      view_(new SegmentedControl(tr("Main view"), {tr("Owners"), tr("Steps"), tr("Cost")})) {
    setMovable(false);
    toggleViewAction()->setVisible(false);
    set_role(example_, "tool");
    example_->setAccessibleName(tr("Example"));
    example_->setMenu(examples);
    example_->setFocusPolicy(Qt::TabFocus);
    const std::array questions{tr("Who handles this element?"), tr("What happens, and when?"), tr("Why is it slow?")};
    for (int index = 0; index < 3; ++index) view_->button(index)->setToolTip(questions[index]);
    view_->setProperty("wide", true);
    const auto add_space = [this] {
        auto* space = new QWidget;
        space->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        addWidget(space);
    };
    auto* course = new QPushButton(tr("Course") + QStringLiteral("  ▾"));
    set_role(course, "tool");
    course->setAccessibleName(tr("Course"));
    course->setFocusPolicy(Qt::TabFocus);
    course->setMenu(lessons);
    addWidget(course);
    addWidget(example_);
    add_space();
    addWidget(view_);
    add_space();

    connect(view_, &SegmentedControl::chosen, this,
            [this](int view) { session_.presentation.show_view(static_cast<MainView>(view)); });
    connect(&session.presentation, &PresentationModel::page_changed, this, &TopBar::refresh);
    connect(&session.run, &RunModel::outcome_changed, this, &TopBar::refresh);
    connect(&session.document, &Document::changed, this, &TopBar::refresh);
}

void TopBar::add_tool(const QString& text, QAction* action) {
    auto* button = new QPushButton(text);
    set_role(button, "tool");
    button->setFocusPolicy(Qt::TabFocus);
    button->setAccessibleName(action->iconText());
    button->setToolTip(
        QStringLiteral("%1 (%2)").arg(action->iconText(), action->shortcut().toString(QKeySequence::NativeText)));
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    addWidget(button);
}

void TopBar::resizeEvent(QResizeEvent* event) {
    QToolBar::resizeEvent(event);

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
    const QString title = fontMetrics().elidedText(session_.document.title(), Qt::ElideMiddle,
                                                   em(this, width() >= em(this, 70) ? 15 : 10));
    example_->setText(QString(title).replace('&', QStringLiteral("&&")) + QStringLiteral("  ▾"));
    view_->set_current(static_cast<int>(session_.presentation.view()));
}

}  // namespace gridlens::ui
