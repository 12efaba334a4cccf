#include "ui/views/common/formula_frame.h"

#include <QCheckBox>
#include <QComboBox>
#include <QVBoxLayout>

#include "gpu/source/formula.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/code_view.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {

FormulaFrame::FormulaFrame(const Models& models, QWidget* editor, QWidget* parent)
    : QWidget(parent),
      models_(models),
      head_(new CodeView(false)),
      tail_(new CodeView(false)),
      choices_(new QWidget),
      guard_(new QCheckBox(tr("Guard"))),
      index_(new QComboBox),
      form_(new QComboBox) {
    head_->setAccessibleName(tr("Start of the wrapping kernel"));
    tail_->setAccessibleName(tr("End of the wrapping kernel"));
    guard_->setObjectName("guard");
    index_->setAccessibleName(tr("Index"));
    form_->setAccessibleName(tr("Form"));
    index_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    form_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout(choices_);
    row->setContentsMargins(4, 0, 4, 4);
    row->addWidget(guard_);
    row->addWidget(make_label(tr("Index"), "muted"));
    row->addWidget(index_);
    row->addWidget(form_, 100);
    row->addStretch(1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    for (QWidget* part : std::initializer_list<QWidget*>{head_, editor, tail_, choices_})
        column->addWidget(part, part == editor ? 1 : 0);
    for (CodeView* wrapper : {head_, tail_}) {
        wrapper->setProperty("boxed", true);
        wrapper->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        wrapper->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    }
    connect(guard_, &QCheckBox::clicked, this, &FormulaFrame::take_choices);
    for (QComboBox* box : {index_, form_}) connect(box, &QComboBox::activated, this, &FormulaFrame::take_choices);
    connect(&models.run, &RunModel::outcome_changed, this, &FormulaFrame::refresh);
    refresh();
}

void FormulaFrame::take_choices() {
    Source source = models_.scenario.draft();
    source.formula.is_guarded = guard_->isChecked();
    source.formula.form = static_cast<std::uint32_t>(std::max(form_->currentIndex(), 0));
    if (sender() == index_) source.formula.index = index_->currentText().toStdString();
    models_.scenario.edit_source(std::move(source));
}

void FormulaFrame::refresh() {
    const Source& draft = models_.scenario.draft();
    const std::optional<source::Formula> formula = source::read_formula(draft);
    // A bracket that is still open while the user types should not make the frame disappear and reappear.
    if (!formula && models_.scenario.draft_error() && !choices_->isHidden() &&
        draft.text.find("__global__") == std::string::npos)
        return;
    for (QWidget* part : std::initializer_list<QWidget*>{head_, tail_, choices_}) part->setVisible(formula.has_value());
    if (!formula) return;
    for (const auto& [view, text] : {std::pair(head_, formula->head), std::pair(tail_, formula->tail)}) {
        view->set_code(wording::text(text));
        view->setFixedHeight(view->fontMetrics().lineSpacing() * view->blockCount() + 11);
    }
    guard_->setChecked(draft.formula.is_guarded);
    index_->clear();
    for (const std::string& name : formula->variables) index_->addItem(wording::text(name));
    index_->setCurrentText(wording::text(formula->index));
    form_->clear();
    for (const std::string& form : formula->forms)
        form_->addItem(tr("Form %1: %2").arg(QString::number(form_->count() + 1), wording::text(form)));
    form_->setCurrentIndex(static_cast<int>(draft.formula.form));
    form_->setVisible(form_->count() > 1);
}

}  // namespace gridlens::ui
