#include "ui/panels/timing_panel.h"

#include <QVBoxLayout>

#include "ui/panels/timing_chart.h"
#include "ui/style/segmented_control.h"
#include "ui/style/widgets.h"
#include "ui/wording/errors.h"
#include "ui/wording/timing.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {

TimingPanel::TimingPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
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
    heading->addWidget(make_label(tr("Transfer and compute"), "heading"));
    heading->addStretch();
    heading->addWidget(memory_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 6, 12, 6);
    column->setSpacing(3);
    column->addLayout(heading);
    column->addWidget(chart_, 100);
    column->addWidget(sentence_);
    column->addStretch(1);

    connect(memory_, &SegmentedControl::chosen, this,
            [this](int memory) { workspace_.set_host_memory(static_cast<HostMemory>(memory)); });
    for (const auto changed : {&Workspace::outcome_changed, &Workspace::times_changed, &Workspace::engine_changed})
        connect(&workspace, changed, this, &TimingPanel::refresh);
    refresh();
}

void TimingPanel::refresh() {
    const std::optional<EngineStatus>& engine = workspace_.engine();
    const Outcome* outcome = workspace_.outcome();
    const Times& times = workspace_.times();
    const bool has_card = engine && engine->card;
    const bool is_timed = has_card && outcome != nullptr && !outcome->untimed;
    // The findings need the room more than a line that says why there are no times.
    setVisible(!workspace_.draft_error() && (outcome == nullptr || outcome->findings.empty() || is_timed));
    QString sentence;
    if (engine && !has_card) {
        sentence = wording::describe(Untimed::NoCard);
        if (engine->why_no_card) sentence += '\n' + wording::describe(*engine->why_no_card);
    } else if (outcome != nullptr && outcome->untimed) {
        sentence = wording::describe(*outcome->untimed);
    } else if (is_timed) {
        sentence = times.latest ? wording::describe(*times.latest) : tr("Measuring…");
    }
    sentence_->setText(sentence);
    set_role(sentence_, is_timed && times.is_current ? "" : "muted");
    memory_->setVisible(has_card);
    memory_->set_current(static_cast<int>(workspace_.host_memory()));
    chart_->setVisible(is_timed);
    chart_->show_times(times, workspace_.scenario().launch);
}

}  // namespace gridlens::ui
