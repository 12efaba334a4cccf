#include "ui/views/common/findings_panel.h"

#include <QEvent>
#include <QPushButton>
#include <QVBoxLayout>

#include "ui/session/document.h"
#include "ui/session/inspection.h"
#include "ui/session/presentation_model.h"
#include "ui/session/program_model.h"
#include "ui/session/review.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/selection_model.h"
#include "ui/session/view_model.h"
#include "ui/widgets/basics.h"
#include "ui/wording/errors.h"

namespace gridlens::ui {

FindingsPanel::FindingsPanel(const NoticeModels& models, QWidget* parent) : QWidget(parent), models_(models) {
    setObjectName("findings");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 8, 12, 4);
    column->setSpacing(9);
    connect(&models.run, &RunModel::outcome_changed, this, &FindingsPanel::refresh);
    connect(&models.review, &Review::changed, this, &FindingsPanel::refresh);
    connect(&models.presentation, &PresentationModel::page_changed, this, &FindingsPanel::refresh);
    connect(&models.document, &Document::changed, this, &FindingsPanel::refresh);
    connect(&models.program, &ProgramModel::changed, this, &FindingsPanel::refresh);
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
        // The button disappears once it has worked. If a click gave it the focus, the focus would then jump to some
        // text field.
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
    connect(card.show, &QPushButton::clicked, this, [=, this] { open(index); });
    cards_.push_back(card);
}

bool FindingsPanel::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::MouseButtonPress) return false;
    for (std::size_t index = 0; index < notices_.size(); ++index)
        if (cards_[index].frame == watched) open(index);
    return true;
}

void FindingsPanel::open(std::size_t index) {
    cards_[index].body->show();
    run(notices_[index].show);
}

void FindingsPanel::run(std::function<void()> action) {
    try {
        if (const std::function<void()> own = std::move(action)) own();
    } catch (const Error& error) {
        show_message(this, tr("That did not work"), wording::describe(error));
    }
}

void FindingsPanel::refresh() {
    notices_ = collect_notices(models_);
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
        card.body->setVisible(!notice.is_folded);
        card.frame->layout()->setContentsMargins(notice.is_folded ? em(this, 1.2) : 0, 0, 0, 0);
        card.show->setVisible(notice.show != nullptr);
        card.frame->setCursor(notice.show ? Qt::PointingHandCursor : Qt::ArrowCursor);
        for (std::size_t which = 0; which < card.actions.size(); ++which) {
            const QString text = which < notice.actions.size() ? notice.actions[which].text : QString();
            set_role(card.actions[which],
                     which == 0 && !text.isEmpty() && notice.actions[0].stands_out ? "fix" : "tool");
            card.actions[which]->setVisible(!text.isEmpty() && !notice.is_folded);
            card.actions[which]->setText(QString(text).replace('&', QStringLiteral("&&")));
            card.actions[which]->setAccessibleName(text);
        }
    }
}

}  // namespace gridlens::ui
