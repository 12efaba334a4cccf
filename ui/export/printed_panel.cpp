#include "ui/export/printed_panel.h"

#include <QAbstractButton>
#include <QAbstractSlider>
#include <QComboBox>
#include <QCoreApplication>
#include <QHeaderView>
#include <QPainter>
#include <QProgressBar>
#include <QTreeWidget>

#include "ui/widgets/basics.h"
#include "ui/widgets/segmented_control.h"

namespace gridlens::ui {
namespace {

void remove_controls(QWidget& page) {
    for (QWidget* part : page.findChildren<QWidget*>()) {
        if (part->property("is_control").toBool()) part->hide();
        if (!part->isVisible()) continue;
        if (const auto* choice = qobject_cast<QComboBox*>(part)) {
            QLabel* text = make_label(choice->currentText(), "heading");
            delete part->parentWidget()->layout()->replaceWidget(part, text);
            text->show();
            part->hide();
        }
        if (qobject_cast<QAbstractButton*>(part) != nullptr || qobject_cast<QAbstractSlider*>(part) != nullptr ||
            qobject_cast<SegmentedControl*>(part) != nullptr || qobject_cast<QProgressBar*>(part) != nullptr)
            part->hide();
        if (auto* area = qobject_cast<QAbstractScrollArea*>(part)) {
            area->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
            area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        }
        auto* table = qobject_cast<QTreeWidget*>(part);
        if (table == nullptr || table->topLevelItemCount() == 0) continue;
        // A first column of check boxes is a control too.
        table->setColumnHidden(0, table->topLevelItem(0)->data(0, Qt::CheckStateRole).isValid());
        table->setFixedHeight(table->header()->height() + table->topLevelItemCount() * table->sizeHintForRow(0) + 4);
    }
}

}  // namespace

Drawing print_panel(QWidget* panel, int width) {
    const std::shared_ptr<QWidget> page(boxed("panel", QBoxLayout::TopToBottom, {panel}));
    page->setAttribute(Qt::WA_DontShowOnScreen);
    page->setAttribute(Qt::WA_QuitOnClose, false);
    page->setFixedWidth(width);
    page->show();
    if (panel->isHidden()) return {{width, 0}, [](QPainter&, double) {}};
    remove_controls(*page);
    // A chart knows its height only once it has its width, and the layouts around it then need another round.
    for (int round = 0; round < 3; ++round) {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        page->resize(width, page->hasHeightForWidth() ? page->heightForWidth(width) : page->sizeHint().height());
    }
    return {page->size(),
            [page](QPainter& painter, double /*scale*/) { page->render(&painter, {}, {}, QWidget::DrawChildren); }};
}

}  // namespace gridlens::ui
