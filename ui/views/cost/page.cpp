#include "ui/views/cost/page.h"

#include <QCoreApplication>

namespace gridlens::ui {

PageWidget::PageWidget(const char* name) : column_(new QVBoxLayout(this)) {
    setObjectName(name);
    column_->setContentsMargins(12, 8, 12, 8);
    column_->setSpacing(6);
    column_->addStretch();
}

void PageWidget::showEvent(QShowEvent* /*event*/) { refresh(); }

QHBoxLayout* PageWidget::add_row(std::initializer_list<QWidget*> parts) {
    auto* row = new QHBoxLayout;
    row->setSpacing(5);
    for (QWidget* part : parts) part != nullptr ? row->addWidget(part) : row->addStretch(1);
    column_->insertLayout(column_->count() - 1, row);
    return row;
}

void PageWidget::add(std::initializer_list<QWidget*> parts) {
    for (QWidget* part : parts) column_->insertWidget(column_->count() - 1, part, part->sizePolicy().verticalStretch());
}

QString PageWidget::why_no_profile(const RunModel& run) {
    const Outcome* outcome = run.outcome();
    if (run.failure() || (outcome != nullptr && !outcome->trace))
        return QCoreApplication::translate("PageWidget", "This launch cannot run, so it has no cost.");
    if (outcome != nullptr && outcome->trace->stop)
        return QCoreApplication::translate("PageWidget",
                                           "This launch had to be stopped, so its memory traffic is not counted.");
    return QCoreApplication::translate("PageWidget", "Working it out…");
}

QPushButton* PageWidget::make_button(const QString& text, const QString& name) {
    auto* button = new QPushButton(text);
    set_role(button, "small-tool");
    button->setAccessibleName(name.isEmpty() ? text : name);
    button->setToolTip(name);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

void PageWidget::tell(QLabel* label, const QString& text) {
    label->setText(text);
    label->setVisible(!text.isEmpty());
}

}  // namespace gridlens::ui
