#include "ui/panels/timing_panel.h"

#include <QVBoxLayout>

#include "ui/panels/timing_chart.h"
#include "ui/style/segmented_control.h"
#include "ui/style/widgets.h"
#include "ui/wording/errors.h"
#include "ui/wording/timing.h"
#include "ui/workspace/measuring.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {

TimingPanel::TimingPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      heading_(make_paragraph({}, "heading")),
      memory_(new SegmentedControl(tr("Host memory"), {tr("Pageable"), tr("Pinned")})),
      chart_(new TimingChart),
      sentence_(make_paragraph()) {
    setObjectName("timing");
    memory_->setProperty("compact", true);
    memory_->button(0)->setToolTip(tr("Ordinary host memory, from malloc"));
    memory_->button(1)->setToolTip(tr("Page-locked host memory, from cudaMallocHost"));
    sentence_->setObjectName("timing sentence");
    sentence_->setAlignment(Qt::AlignTop);
    auto* heading = new QHBoxLayout;
    heading->addWidget(heading_, 1);
    heading->addWidget(memory_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 6, 12, 6);
    column->setSpacing(3);
    column->addLayout(heading);
    column->addWidget(chart_, 100);
    column->addWidget(sentence_);
    column->addStretch(1);

    connect(memory_, &SegmentedControl::chosen, this,
            [this](int memory) { workspace_.measuring().set_host_memory(static_cast<HostMemory>(memory)); });
    for (const auto changed : {&Workspace::outcome_changed, &Workspace::times_changed, &Workspace::engine_changed})
        connect(&workspace, changed, this, &TimingPanel::refresh);
    refresh();
}

void TimingPanel::refresh() {
    const std::optional<EngineStatus>& engine = workspace_.engine();
    const Outcome* outcome = workspace_.outcome();
    const Measuring& measuring = workspace_.measuring();
    const Times& times = measuring.times();
    const bool is_stored = times.is_stored && times.latest;
    const bool is_timed = outcome != nullptr && (is_stored || !outcome->untimed);
    // The findings need the room more than a line that says why there are no times.
    setVisible(!workspace_.draft_error() && (outcome == nullptr || outcome->findings.empty() || is_timed));
    QString sentence;
    if (is_timed && times.latest) {
        sentence = wording::describe(*times.latest);
    } else if (engine) {
        sentence = measuring.why_none();
        if (engine->why_no_card) sentence += '\n' + wording::describe(*engine->why_no_card);
    }
    heading_->setText(is_stored ? measuring.origin() : tr("Transfer and compute"));
    heading_->setToolTip(is_stored ? tr("This launch ran on the CPU engine. The times were measured on a card, for "
                                        "this very source and launch.")
                                   : QString());
    sentence_->setText(sentence);
    set_role(sentence_, is_timed && times.is_current ? "" : "muted");
    memory_->setVisible(workspace_.has_card() || is_stored);
    memory_->set_current(static_cast<int>(measuring.host_memory()));
    chart_->setVisible(is_timed);
    chart_->show_times(times, workspace_.scenario().launch);
}

}  // namespace gridlens::ui
