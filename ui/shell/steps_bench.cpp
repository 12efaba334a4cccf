#include "ui/shell/steps_bench.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QKeyEvent>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>
#include <algorithm>
#include <utility>

#include "ui/session/session.h"
#include "ui/views/common/source_panel.h"
#include "ui/views/steps/caption_view.h"
#include "ui/views/steps/debugger_panel.h"
#include "ui/views/steps/stage_bar.h"
#include "ui/views/steps/stage_view.h"
#include "ui/views/steps/time_bar.h"
#include "ui/widgets/basics.h"

namespace gridlens::ui {

StepsBench::StepsBench(Session& session, QWidget* parent)
    : QWidget(parent),
      session_(session),
      stage_(new StageView({session.scenario, session.run, session.stepping, session.debugger})),
      figure_(boxed("panel", QBoxLayout::TopToBottom, {stage_, new CaptionView(session.stepping)})),
      source_slot_(boxed("panel", QBoxLayout::TopToBottom, {})),
      findings_slot_(boxed("panel", QBoxLayout::TopToBottom, {})),
      launch_slot_(boxed("panel", QBoxLayout::TopToBottom, {})),
      no_findings_(make_paragraph(tr("No access is out of bounds, races or reads an unset value. Whether the result is "
                                     "the one that you meant, only the steps can show."))),
      columns_(new QSplitter),
      left_(new QSplitter(Qt::Vertical)),
      tabs_(new QButtonGroup(this)),
      pages_(new QStackedWidget) {
    stage_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    no_findings_->setMargin(12);
    findings_slot_->layout()->addWidget(no_findings_);
    static_cast<QBoxLayout*>(findings_slot_->layout())->addStretch();
    pages_->addWidget(scrolling(new DebuggerPanel(session.stepping, session.debugger)));
    pages_->addWidget(scrolling(findings_slot_));
    pages_->addWidget(launch_slot_);
    lower_ = boxed("panel", QBoxLayout::TopToBottom, {make_tabs(), pages_});
    left_->addWidget(source_slot_);
    left_->addWidget(lower_);
    columns_->addWidget(left_);
    columns_->addWidget(boxed("panel", QBoxLayout::TopToBottom,
                              {new StageBar({session.run, session.stepping, session.shrinking}), figure_}));
    columns_->setStretchFactor(1, 1);
    for (QSplitter* splitter : {columns_, left_}) {
        splitter->setHandleWidth(1);
        splitter->setChildrenCollapsible(false);
        connect(splitter, &QSplitter::splitterMoved, this, [this] { is_arranged_by_user_ = true; });
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(columns_, 1);
    column->addWidget(new TimeBar(session.stepping));
    setFocusProxy(stage_);

    connect(&session.run, &RunModel::outcome_changed, this, &StepsBench::follow_findings);
    connect(&session.review, &Review::changed, this, &StepsBench::follow_findings);

    connect(&session.debugger, &Debugger::changed, this, [this] {
        if (!session_.debugger.message().isEmpty()) show_tab(DebuggerTab);
    });
    const auto rearrange = [this] { QMetaObject::invokeMethod(this, &StepsBench::share_room, Qt::QueuedConnection); };
    connect(&session.stepping, &Stepping::recording_changed, this, [=, this] {
        if (!session_.stepping.is_busy()) rearrange();
    });
    connect(&session.presentation, &PresentationModel::presenting_changed, this, rearrange);
    show_tab(DebuggerTab);
    follow_findings();
}

QWidget* StepsBench::make_tabs() {
    QWidget* strip = boxed("tabs", QBoxLayout::LeftToRight, {});
    strip->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    tabs_->setExclusive(false);
    for (const QString& name : {tr("Debugger"), tr("Findings"), tr("Sizes and data")}) {
        auto* button = new QPushButton(name);
        set_role(button, "tab");
        button->setObjectName("tab " + name);
        button->setToolTip(tr("Click the open tab to give the code the whole height"));
        button->setCheckable(true);
        button->setFocusPolicy(Qt::TabFocus);
        tabs_->addButton(button, strip->layout()->count());
        strip->layout()->addWidget(button);
    }
    connect(tabs_, &QButtonGroup::idClicked, this,
            [this](int tab) { show_tab(tab_ == tab ? std::nullopt : std::optional(static_cast<Tab>(tab))); });
    return strip;
}

void StepsBench::show_tab(std::optional<Tab> tab) {
    const bool was_open = std::exchange(tab_, tab).has_value();
    for (QAbstractButton* button : tabs_->buttons()) button->setChecked(tab == tabs_->id(button));
    pages_->setVisible(tab.has_value());
    if (tab) pages_->setCurrentIndex(*tab);
    if (was_open != tab.has_value()) is_arranged_by_user_ = false;
    share_room();
}

/// The tab opens by itself when something first goes wrong, and gives way to the debugger when that is mended.
void StepsBench::follow_findings() {
    const Outcome* outcome = session_.run.outcome();
    const std::size_t count = outcome != nullptr ? outcome->findings.size() : 0;
    const bool differs = std::ranges::any_of(session_.review.differences(),
                                             [](const Difference& each) { return each.differing.touched.count != 0; });
    const bool has_findings = count != 0 || differs || session_.scenario.draft_error() || session_.run.failure();
    tabs_->button(FindingsTab)->setText(count != 0 ? tr("Findings (%1)").arg(count) : tr("Findings"));
    no_findings_->setVisible(!has_findings && outcome != nullptr);
    if (std::exchange(had_findings_, has_findings) != has_findings &&
        tab_ == (has_findings ? DebuggerTab : FindingsTab))
        show_tab(has_findings ? FindingsTab : DebuggerTab);
}

void StepsBench::borrow(SourcePanel* source, QWidget* findings, QWidget* launch) {
    source_ = source;
    move_into(source_slot_, source);
    move_into(findings_slot_, findings, 1);
    move_into(launch_slot_, launch);
    share_room();
}

void StepsBench::resizeEvent(QResizeEvent* /*event*/) { share_room(); }

/// The code gets the room that it needs, as long as the stage keeps most of the width.
void StepsBench::share_room() {
    lower_->setVisible(!session_.presentation.is_presenting());
    if (source_ == nullptr || is_arranged_by_user_) return;
    const QSize code = source_->code_size();
    // The lanes of a warp must fit side by side, with three digits each.
    const Recording* recording = session_.stepping.recording();
    const bool shows_lanes = recording != nullptr && std::ranges::count(recording->run.arrays, steps::Array::Shuffled,
                                                                        &steps::Array::role) != 0;
    const int most =
        shows_lanes ? std::clamp(width() - em(this, 56), width() * 29 / 100, width() * 37 / 100) : width() * 37 / 100;
    const int left = std::min(std::max(code.width(), em(this, 27)), most);
    columns_->setSizes({left, width() - left});
    const int all = columns_->height();
    const int below = tab_ == LaunchTab ? all * 3 / 4
                      : tab_            ? std::clamp(all - code.height() - em(this, 3), all * 36 / 100, all / 2)
                                        : 0;
    left_->setSizes({all - below, below});
}

void StepsBench::keyPressEvent(QKeyEvent* event) {
    Stepping& stepping = session_.stepping;
    switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Right: stepping.move(event->key() == Qt::Key_Right); return;
    case Qt::Key_Up: return stepping.choose_thread(stepping.thread() - 1);
    case Qt::Key_Down: return stepping.choose_thread(stepping.thread() + 1);
    case Qt::Key_End: return stepping.go_to_step(SIZE_MAX);
    case Qt::Key_Space: return stepping.set_playing(!stepping.is_playing());
    default: QWidget::keyPressEvent(event);
    }
}

}  // namespace gridlens::ui
