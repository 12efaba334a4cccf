#include "ui/views/steps/debugger_panel.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QSpinBox>
#include <utility>

#include "gpu/steps/locals.h"
#include "ui/session/debugger.h"
#include "ui/session/stepping.h"
#include "ui/views/steps/locals_view.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/segmented_control.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {

DebuggerPanel::DebuggerPanel(Stepping& stepping, Debugger& debugger, QWidget* parent)
    : QWidget(parent),
      stepping_(stepping),
      debugger_(debugger),
      follows_(new SegmentedControl(tr("Follow"), {tr("Thread"), tr("Its warp")})),
      thread_(new QSpinBox),
      place_(make_label({}, "muted")),
      message_(make_paragraph({}, "hint")) {
    setObjectName("debugger");
    follows_->setProperty("compact", true);
    follows_->button(0)->setToolTip(tr("The buttons below stop only at lines that this thread runs"));
    follows_->button(1)->setToolTip(tr("The buttons below stop at lines that any thread of its warp runs"));
    set_role(thread_, "small");
    thread_->setAccessibleName(tr("Thread to follow"));
    thread_->setToolTip(tr("The thread to follow, by its number in the block (Up and Down)"));
    thread_->setKeyboardTracking(false);
    place_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* who = new QHBoxLayout;
    who->setSpacing(6);
    who->addWidget(follows_);
    who->addWidget(thread_);
    who->addWidget(place_, 1);

    auto* commands = new QHBoxLayout;
    commands->setSpacing(4);
    const auto add_command = [&](const QString& text, const QString& tip, auto command) {
        auto* button = new QPushButton(text);
        set_role(button, "preset");
        button->setAccessibleName(text);
        button->setToolTip(tip);
        button->setFocusPolicy(Qt::TabFocus);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        commands->addWidget(button, fontMetrics().horizontalAdvance(text) + em(this));
        connect(button, &QPushButton::clicked, &debugger_, command);
    };
    add_command(tr("Line back"), tr("Go to its previous line (Shift+F7)"), [this] { debugger_.step(false); });
    add_command(tr("Next line"), tr("Go to its next line (F7)"), [this] { debugger_.step(true); });
    add_command(tr("To breakpoint"), tr("Run to the next breakpoint (F8), or back to the previous one (Shift+F8)"),
                [this] { debugger_.run(true); });
    add_command(tr("To cursor"), tr("Run to the line with the text cursor (F4)"),
                [this] { debugger_.run_to_cursor(); });

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 6, 10, 4);
    column->setSpacing(6);
    column->addLayout(who);
    column->addLayout(commands);
    column->addWidget(message_);
    column->addWidget(new LocalsView(stepping, debugger), 1);

    connect(follows_, &SegmentedControl::chosen, this, [this](int choice) { debugger_.set_follows_warp(choice == 1); });
    connect(thread_, &QSpinBox::valueChanged, this, [this](int thread) { stepping_.choose_thread(thread); });
    connect(&stepping, &Stepping::moved, this, &DebuggerPanel::refresh);
    connect(&debugger, &Debugger::changed, this, &DebuggerPanel::refresh);
    refresh();
}

void DebuggerPanel::refresh() {
    const std::optional<StageScene> scene = stepping_.scene();
    setEnabled(scene.has_value());
    follows_->set_current(debugger_.follows_warp() ? 1 : 0);
    message_->setText(debugger_.message());
    message_->setVisible(!debugger_.message().isEmpty());
    if (!scene) return place_->clear();
    const steps::BlockRun& run = scene->recording.run;
    const QSignalBlocker quiet(thread_);
    if (std::cmp_not_equal(thread_->maximum(), run.threads() - 1))
        thread_->setMaximum(static_cast<int>(run.threads() - 1));
    thread_->setValue(static_cast<int>(scene->thread));
    const Dim3 block = run.launch.block;
    const std::optional<std::uint32_t> line = steps::latest_line(run, scene->thread, scene->step.end);
    QStringList parts;
    if (block.rank() > 1) parts << wording::position(block.unflatten(scene->thread), block);
    if (line && scene->grain == steps::Grain::Line) parts << tr("after line %1").arg(run.where(*line).line);
    place_->setText(parts.join(QStringLiteral(" · ")));
}

}  // namespace gridlens::ui
