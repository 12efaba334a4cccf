#include "ui/widgets/dim3_editor.h"

#include <QHBoxLayout>
#include <algorithm>
#include <limits>

#include "ui/widgets/basics.h"

namespace gridlens::ui {

Dim3Editor::Dim3Editor(const QString& name, QWidget* parent) : QWidget(parent) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    for (int axis = 0; axis < 3; ++axis) {
        QSpinBox* field = fields_[axis] = new QSpinBox;
        const QString field_name = name + '.' + QChar('x' + axis);
        field->setObjectName(field_name);
        field->setAccessibleName(field_name);
        field->setToolTip(field_name);
        field->setRange(0, std::numeric_limits<int>::max());
        field->setValue(1);
        field->setAlignment(Qt::AlignCenter);
        // The spin box's size hint has room for ten digits, which is far too wide.
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        if (axis != 0) row->addWidget(make_label(QStringLiteral("×"), "muted"));
        row->addWidget(field, axis == 0 ? 5 : 4);
        connect(field, &QSpinBox::valueChanged, this, [this, axis](int size) {
            value_[axis] = size;
            Q_EMIT edited(value_);
        });
    }
}

void Dim3Editor::set_value(Dim3 value) {
    value_ = value;
    for (int axis = 0; axis < 3; ++axis) {
        const auto shown = static_cast<int>(std::min<std::uint32_t>(value[axis], std::numeric_limits<int>::max()));
        // Setting the value that is being typed would move the text cursor.
        if (fields_[axis]->value() == shown) continue;
        const QSignalBlocker quiet(fields_[axis]);
        fields_[axis]->setValue(shown);
    }
}

}  // namespace gridlens::ui
