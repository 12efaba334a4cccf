#include "ui/panels/findings_panel.h"

#include <QEvent>
#include <QPushButton>
#include <QVBoxLayout>

#include "ui/style/widgets.h"
#include "ui/wording/errors.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {

FindingsPanel::FindingsPanel(Workspace& workspace, QWidget* parent) : QWidget(parent), workspace_(workspace) {
    setObjectName("findings");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 8, 12, 4);
    column->setSpacing(9);
    for (const auto changed : {&Workspace::outcome_changed, &Workspace::review_changed, &Workspace::document_changed,
                               &Workspace::program_changed})
        connect(&workspace, changed, this, &FindingsPanel::refresh);
    refresh();
}

void FindingsPanel::add_card() {
    const Card card{new QWidget,
                    make_paragraph(),
                    make_paragraph(),
                    new QPushButton(tr("Show")),
                    {new QPushButton, new QPushButton, new QPushButton, new QPushButton}};
    const std::size_t index = cards_.size();
    set_role(card.show, "link");
    card.show->setAccessibleName(card.show->text());
    auto* actions = new QHBoxLayout;
    actions->setSpacing(6);
    for (std::size_t which = 0; which < card.actions.size(); ++which) {
        set_role(card.actions[which], which == 0 ? "fix" : "tool");
        // The button goes once it has worked, and would pass a click's focus to some field.
        card.actions[which]->setFocusPolicy(Qt::TabFocus);
        actions->addWidget(card.actions[which]);
        connect(card.actions[which], &QPushButton::clicked, this,
                [=, this] { run(notices_[index].actions[which].run); });
    }
    actions->addStretch();
    auto* grid = new QGridLayout(card.frame);
    grid->setContentsMargins({});
    grid->setSpacing(2);
    grid->addWidget(card.title, 0, 0);
    grid->addWidget(card.show, 0, 1);
    grid->addWidget(card.body, 1, 0, 1, 2);
    grid->addLayout(actions, 2, 0, 1, 2);
    grid->setColumnStretch(0, 1);
    layout()->addWidget(card.frame);
    card.frame->installEventFilter(this);
    connect(card.show, &QPushButton::clicked, this, [=, this] { run(notices_[index].show); });
    cards_.push_back(card);
}

bool FindingsPanel::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::MouseButtonPress) return false;
    for (std::size_t index = 0; index < notices_.size(); ++index)
        if (cards_[index].frame == watched) run(notices_[index].show);
    return true;
}

void FindingsPanel::run(std::function<void()> action) {
    try {
        if (const std::function<void()> own = std::move(action)) own();
    } catch (const Error& error) {
        show_message(this, tr("That did not work"), wording::describe(error));
    }
}

void FindingsPanel::refresh() {
    notices_ = collect_notices(workspace_);
    while (cards_.size() < notices_.size()) add_card();
    setVisible(!notices_.empty());
    for (std::size_t index = 0; index < cards_.size(); ++index) {
        const Card& card = cards_[index];
        card.frame->setVisible(index < notices_.size());
        if (index >= notices_.size()) continue;
        const Notice& notice = notices_[index];
        set_role(card.title, notice.role);
        card.title->setText(notice.title);
        card.body->setText(notice.body);
        card.show->setVisible(notice.show != nullptr);
        card.frame->setCursor(notice.show ? Qt::PointingHandCursor : Qt::ArrowCursor);
        for (std::size_t which = 0; which < card.actions.size(); ++which) {
            const QString text = which < notice.actions.size() ? notice.actions[which].text : QString();
            card.actions[which]->setVisible(!text.isEmpty());
            card.actions[which]->setText(QString(text).replace('&', QStringLiteral("&&")));
            card.actions[which]->setAccessibleName(text);
        }
    }
}

}  // namespace gridlens::ui
