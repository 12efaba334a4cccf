#include "ui/shell/key_list.h"

#include <QAction>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>

#include "ui/widgets/basics.h"

namespace gridlens::ui {
namespace {

struct KeyList {
    Q_DECLARE_TR_FUNCTIONS(KeyList)
};

}  // namespace

void show_keys(QWidget& window) {
    QStringList lines = KeyList::tr(
                            "Point: see who handles an element\nClick: select it\nDouble-click: light up its block\n"
                            "Scroll: zoom\nDrag: move\nArrow keys: move the selection\nEnter: zoom to the selection\n"
                            "In Steps, Left and Right: one step\nIn Steps, Space: play or pause\nIn Steps, Up and "
                            "Down: another thread\n")
                            .split('\n');
    for (const QAction* action : window.findChildren<QAction*>())
        if (!action->shortcut().isEmpty())
            lines << KeyList::tr("%1: %2").arg(action->shortcut().toString(QKeySequence::NativeText),
                                               action->iconText());
    auto* dialog = new QDialog(&window);
    dialog->setObjectName("keys");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(KeyList::tr("Mouse and keys"));
    auto* grid = new QGridLayout(dialog);
    grid->setHorizontalSpacing(em(&window, 2));
    // The list has three columns, because fewer would be too tall for a projector's screen.
    const qsizetype third = (lines.size() + 2) / 3;
    for (const int column : {0, 1, 2})
        grid->addWidget(make_label(lines.mid(column * third, third).join('\n')), 0, column, Qt::AlignTop);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    grid->addWidget(buttons, 1, 2);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    dialog->open();
}

}  // namespace gridlens::ui
