#include "ui/widgets/segmented_control.h"

#include <QHBoxLayout>
#include <QPushButton>

namespace gridlens::ui {

SegmentedControl::SegmentedControl(const QString& name, const QStringList& choices, QWidget* parent) : QFrame(parent) {
    setAccessibleName(name);
    setProperty("role", "segments");
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(2, 2, 2, 2);
    row->setSpacing(0);
    set_choices(choices);
    connect(&buttons_, &QButtonGroup::idClicked, this, &SegmentedControl::chosen);
}

void SegmentedControl::set_choices(const QStringList& choices) {
    if (choices == choices_) return;
    choices_ = choices;
    qDeleteAll(buttons_.buttons());
    for (int index = 0; index < choices.size(); ++index) {
        auto* button = new QPushButton(choices[index], this);
        button->setCheckable(true);
        button->setFocusPolicy(Qt::TabFocus);
        buttons_.addButton(button, index);
        layout()->addWidget(button);
        button->show();
    }
}

void SegmentedControl::set_current(int index) {
    // An exclusive group does not allow its checked button to be unchecked.
    buttons_.setExclusive(false);
    for (QAbstractButton* each : buttons_.buttons()) each->setChecked(each == button(index));
    buttons_.setExclusive(true);
}

}  // namespace gridlens::ui
