#include "ui/views/owners/history_panel.h"

#include <QPushButton>
#include <QVBoxLayout>

#include "gpu/replay/arithmetic.h"
#include "ui/session/inspection.h"
#include "ui/session/run_model.h"
#include "ui/session/selection_model.h"
#include "ui/views/owners/access_strip.h"
#include "ui/widgets/basics.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

/// A long formula has a line of its own, and the numbers stand below it.
QStringList lines_of(const std::vector<replay::WorkedExpression>& workings) {
    QStringList lines;
    for (const replay::WorkedExpression& working : workings) {
        constexpr std::size_t longest_line = 38;
        const bool is_long = working.text().size() > longest_line;
        QString line;
        for (const std::string& part : working.parts())
            line += (line.isEmpty()                                                  ? ""
                     : is_long && part == working.numbers && part != working.formula ? "\n  = "
                                                                                     : " = ") +
                    wording::text(part);
        lines << line;
    }
    return lines;
}

}  // namespace

HistoryPanel::HistoryPanel(const Models& models, QWidget* parent)
    : QWidget(parent),
      models_(models),
      summary_(make_paragraph()),
      arithmetic_(make_paragraph({}, "arithmetic")),
      position_(make_paragraph({}, "muted")),
      stepper_(new QWidget),
      back_(new QPushButton(QStringLiteral("◀"))),
      forward_(new QPushButton(QStringLiteral("▶"))),
      steps_(new AccessStrip) {
    setObjectName("story");
    arithmetic_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    back_->setAccessibleName(tr("Previous access"));
    forward_->setAccessibleName(tr("Next access"));
    position_->setAlignment(Qt::AlignCenter);
    auto* row = new QHBoxLayout(stepper_);
    row->setContentsMargins({});
    row->addWidget(back_);
    row->addWidget(position_, 1);
    row->addWidget(forward_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    for (QWidget* part : std::initializer_list<QWidget*>{summary_, arithmetic_, stepper_, steps_})
        column->addWidget(part);
    for (QPushButton* button : {back_, forward_}) {
        set_role(button, "small-tool");
        button->setAutoRepeat(true);
        connect(button, &QPushButton::clicked, this, [this, button] {
            Inspection& inspection = models_.inspection;
            inspection.go_to_step(inspection.step().value_or(0) + (button == back_ ? -1 : 1));
        });
    }
    connect(steps_, &AccessStrip::chosen, this, [this](std::size_t step) { models_.inspection.go_to_step(step); });
}

void HistoryPanel::refresh(bool is_wanted) {
    const Inspection& inspection = models_.inspection;
    const replay::ThreadHistory* history = inspection.history();
    const std::optional<std::size_t> current = inspection.step();
    steps_->show_steps(current ? history : nullptr, current.value_or(0));
    setVisible(is_wanted && history != nullptr);
    if (isHidden()) return;
    summary_->clear();
    arithmetic_->clear();
    stepper_->setVisible(current.has_value());
    if (current) {
        const replay::AccessStep& step = history->steps[*current];
        arithmetic_->setText(
            lines_of(replay::Arithmetic(models_.run.outcome()->scenario, history->thread).of(step)).join('\n'));
        const QString what = step.access == rules::Load    ? tr("Read, line %1")
                             : step.access == rules::Store ? tr("Write, line %1")
                                                           : tr("Atomic, line %1");
        const QString place =
            *current < replay::ThreadHistory::most_steps
                ? tr("%1 of %2")
                      .arg(wording::unsigned_number(*current + 1), wording::unsigned_number(history->all_steps))
                : tr("past the first %1").arg(wording::unsigned_number(replay::ThreadHistory::most_steps));
        position_->setText(what.arg(step.where.line) + QStringLiteral(" · ") + place);
        back_->setEnabled(*current > 0);
        forward_->setEnabled(*current + 1 < history->steps.size());
    } else if (models_.selection.current().pick.element) {
        summary_->setText(
            tr("There are no values to show, because the thread did not reach this access when its block was replayed "
               "alone."));
    } else {
        show_guard();
    }
    for (QLabel* label : {summary_, arithmetic_}) label->setVisible(!label->text().isEmpty());
}

void HistoryPanel::show_guard() {
    const replay::ThreadHistory& history = *models_.inspection.history();
    const replay::Arithmetic arithmetic(models_.run.outcome()->scenario, history.thread);
    for (std::size_t index = history.branches.size(); index-- > 0;) {
        const auto& decision = history.branches[index];
        const std::optional<replay::WorkedCondition> guard = arithmetic.guard(decision);
        if (!guard) continue;
        summary_->setText(tr("The guard at line %1 stopped it:").arg(guard->where.line));
        const QString numbers = wording::text(guard->numbers);
        const QString answer = !guard->holds   ? numbers
                               : *guard->holds ? tr("%1 is true").arg(numbers)
                                               : tr("%1 is false").arg(numbers);
        arithmetic_->setText(
            (lines_of(arithmetic.of(decision)) << wording::text(guard->formula) + QStringLiteral(":\n  ") + answer)
                .join('\n'));
        return;
    }
}

}  // namespace gridlens::ui
