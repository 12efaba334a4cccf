#include "ui/views/common/launch_panel.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPushButton>
#include <QScrollBar>
#include <QVBoxLayout>

#include "ui/session/document.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/views/common/arguments_panel.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/code_view.h"
#include "ui/widgets/segmented_control.h"
#include "ui/wording/launch_source.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {

LaunchPanel::LaunchPanel(const Models& models, QWidget* parent)
    : QWidget(parent), models_(models), code_(new CodeView(false)), counts_(make_paragraph()) {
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
    auto* arguments = new ArgumentsPanel({models.scenario, models.run});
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
    // An example opens on the Launch tab. The user's own file, or anything with guessed arguments, opens on the
    // Arguments tab so that the guesses are seen.
    connect(&models.scenario, &ScenarioModel::kernel_changed, this, [=, this] {
        show_tab(models_.scenario.current().guesses.arguments.empty() && models_.document.path().isEmpty() ? 0 : 1);
    });
    connect(copy, &QPushButton::clicked, this, [this, copy] {
        QGuiApplication::clipboard()->setText(code_->toPlainText() + '\n');
        copy->setText(tr("Copied"));
        QTimer::singleShot(1200, copy, [copy] { copy->setText(tr("Copy")); });
    });
    connect(code_->horizontalScrollBar(), &QScrollBar::rangeChanged, this, &LaunchPanel::refresh, Qt::QueuedConnection);
    connect(&models.scenario, &ScenarioModel::changed, this, &LaunchPanel::refresh);
    connect(&models.run, &RunModel::outcome_changed, this, &LaunchPanel::refresh);
}

bool LaunchPanel::event(QEvent* event) {
    // The refresh is queued, because the code view gets its new font after this widget does.
    if (event->type() == QEvent::FontChange)
        QMetaObject::invokeMethod(this, &LaunchPanel::refresh, Qt::QueuedConnection);
    return QWidget::event(event);
}

void LaunchPanel::refresh() {
    const Launch& launch = models_.scenario.current().launch;
    const Signature* signature = models_.scenario.signature();
    code_->set_code(signature != nullptr ? wording::launch_source(models_.scenario.current(), *signature) : QString());
    // While a new kernel compiles the box keeps its height, so that the panel does not jump twice.
    if (signature != nullptr) code_->setFixedHeight(code_->full_height());
    if (find_broken_limit(launch)) return counts_->setText(tr("No thread runs.") + '\n');

    const Trace* trace = models_.run.trace();
    const bool knows_idle = trace != nullptr && trace->launch == launch && !trace->stop;
    const QString warps = wording::warps(launch.grid.count() * launch.warps_per_block());
    counts_->setText(tr("%1 in %2").arg(wording::threads(launch.threads()), wording::blocks(launch.grid.count())) +
                     '\n' + (knows_idle ? tr("%1, %2 idle").arg(warps, wording::threads(trace->idle_threads)) : warps));
}

}  // namespace gridlens::ui
