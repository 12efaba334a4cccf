#include "ui/panels/launch_panel.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPushButton>
#include <QScrollBar>
#include <QVBoxLayout>

#include "ui/panels/arguments_panel.h"
#include "ui/style/code_view.h"
#include "ui/style/segmented_control.h"
#include "ui/style/widgets.h"
#include "ui/wording/launch_source.h"
#include "ui/wording/quantities.h"
#include "ui/workspace/document.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {

LaunchPanel::LaunchPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), workspace_(workspace), code_(new CodeView(false)), counts_(make_paragraph()) {
    code_->setObjectName("launch source");
    code_->setAccessibleName(tr("Launch source"));
    code_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    code_->setProperty("boxed", true);
    counts_->setObjectName("counts");
    auto* copy = new QPushButton(tr("Copy"));
    copy->setObjectName("copy launch");
    set_role(copy, "link");
    auto* heading = new QHBoxLayout;
    auto* tabs = new SegmentedControl(tr("Launch or arguments"), {tr("Launch"), tr("Arguments")});
    tabs->setProperty("compact", true);
    auto* arguments = new ArgumentsPanel(workspace);
    heading->addWidget(tabs);
    heading->addStretch();
    heading->addWidget(copy);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(5);
    column->addLayout(heading);
    column->addWidget(code_);
    column->addWidget(arguments);
    column->addWidget(counts_);

    const auto show_tab = [=, this](int tab) {
        tabs->set_current(tab);
        code_->setVisible(tab == 0);
        copy->setVisible(tab == 0);
        arguments->setVisible(tab == 1);
    };
    show_tab(0);
    connect(tabs, &SegmentedControl::chosen, this, show_tab);
    // A guess must be seen, and an example is there to show its launch.
    connect(&workspace, &Workspace::kernel_changed, this, [=, this] {
        show_tab(workspace_.scenario().guesses.arguments.empty() && workspace_.document().path().isEmpty() ? 0 : 1);
    });
    connect(copy, &QPushButton::clicked, this, [this, copy] {
        QGuiApplication::clipboard()->setText(code_->toPlainText() + '\n');
        copy->setText(tr("Copied"));
        QTimer::singleShot(1200, copy, [copy] { copy->setText(tr("Copy")); });
    });
    connect(code_->horizontalScrollBar(), &QScrollBar::rangeChanged, this, &LaunchPanel::refresh, Qt::QueuedConnection);
    connect(&workspace, &Workspace::scenario_changed, this, &LaunchPanel::refresh);
    connect(&workspace, &Workspace::outcome_changed, this, &LaunchPanel::refresh);
}

bool LaunchPanel::event(QEvent* event) {
    // The code's font changes after this widget's.
    if (event->type() == QEvent::FontChange)
        QMetaObject::invokeMethod(this, &LaunchPanel::refresh, Qt::QueuedConnection);
    return QWidget::event(event);
}

void LaunchPanel::refresh() {
    const Launch& launch = workspace_.scenario().launch;
    const Signature* signature = workspace_.signature();
    code_->set_code(signature != nullptr ? wording::launch_source(workspace_.scenario(), *signature) : QString());
    // While a new kernel compiles the box keeps its height, so that the panel does not jump twice.
    if (signature != nullptr) code_->setFixedHeight(code_->full_height());
    if (find_broken_limit(launch)) return counts_->setText(tr("No thread runs.") + '\n');

    const Trace* trace = workspace_.trace();
    const bool knows_idle = trace != nullptr && trace->launch == launch && !trace->stop;
    const QString warps = wording::warps(launch.grid.count() * launch.warps_per_block());
    counts_->setText(tr("%1 in %2").arg(wording::threads(launch.threads()), wording::blocks(launch.grid.count())) +
                     '\n' + (knows_idle ? tr("%1, %2 idle").arg(warps, wording::threads(trace->idle_threads)) : warps));
}

}  // namespace gridlens::ui
