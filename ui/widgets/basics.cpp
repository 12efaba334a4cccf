#include "ui/widgets/basics.h"

#include <QFontInfo>
#include <QMessageBox>
#include <QScrollArea>
#include <QStyle>

namespace gridlens::ui {

void set_role(QWidget* widget, const char* role) {
    if (widget->property("role").toByteArray() == role) return;
    widget->setProperty("role", role);
    if (!widget->testAttribute(Qt::WA_WState_Polished)) return;
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

QLabel* make_label(const QString& text, const char* role) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    set_role(label, role);
    return label;
}

QLabel* make_paragraph(const QString& text, const char* role) {
    QLabel* label = make_label(text, role);
    label->setWordWrap(true);
    // A long word must not widen the panel that holds it.
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    label->setSizePolicy(policy);
    return label;
}

QPushButton* make_tool(const QString& text, const char* role) {
    auto* button = new QPushButton(text);
    set_role(button, role);
    button->setObjectName(text);
    button->setFocusPolicy(Qt::TabFocus);
    button->setAutoDefault(false);
    return button;
}

QWidget* boxed(const char* role, QBoxLayout::Direction direction, std::initializer_list<QWidget*> parts, int spacing) {
    auto* box = new QWidget;
    set_role(box, role);
    auto* layout = new QBoxLayout(direction, box);
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    for (QWidget* part : parts) layout->addWidget(part);
    return box;
}

void move_into(QWidget* box, QWidget* part, int index) {
    if (part->parentWidget() == box) return;
    const bool is_shown = !part->isHidden() || !part->testAttribute(Qt::WA_WState_ExplicitShowHide);
    static_cast<QBoxLayout*>(box->layout())->insertWidget(index, part);
    part->setVisible(is_shown);
}

QWidget* scrolling(QWidget* contents) {
    auto* area = new QScrollArea;
    set_role(area, "panel");
    set_role(contents, "panel");
    contents->setAttribute(Qt::WA_StyledBackground);
    area->setWidget(contents);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

void show_message(QWidget* parent, const QString& title, const QString& text) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, title, {}, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

int em(const QWidget* widget, double count) { return em(widget->font(), count); }

}  // namespace gridlens::ui
