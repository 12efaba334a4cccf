#include "ui/views/owners/timing_panel.h"

#include <QVBoxLayout>

#include "ui/session/measuring.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/worker.h"
#include "ui/views/owners/timing_chart.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/segmented_control.h"

#include "ui/wording/timing.h"

namespace gridlens::ui {

TimingPanel::TimingPanel(const Models& models, QWidget* parent)
    : QWidget(parent),
      models_(models),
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
            [this](int memory) { models_.measuring.set_host_memory(static_cast<HostMemory>(memory)); });
    connect(&models.run, &RunModel::outcome_changed, this, &TimingPanel::refresh);
    connect(&models.measuring, &Measuring::times_changed, this, &TimingPanel::refresh);
    connect(&models.worker, &Worker::engine_changed, this, &TimingPanel::refresh);
    refresh();
}

void TimingPanel::refresh() {
    const std::optional<EngineStatus>& engine = models_.worker.engine();
    const Outcome* outcome = models_.run.outcome();
    const Measuring& measuring = models_.measuring;
    const Times& times = measuring.times();
    const bool is_stored = times.is_stored && times.latest;
    const bool is_timed = outcome != nullptr && (is_stored || !outcome->untimed);
    // Findings need the room more than a line that says why there are no times. That there is no card is said by the
    // status bar. Until a run has ended, the panel stays as it is.
    if (outcome != nullptr || !models_.run.busy())
        setVisible(!models_.scenario.draft_error() && outcome != nullptr &&
                   (is_timed || (models_.worker.has_card() && outcome->findings.empty())));
    QString sentence;
    if (is_timed && times.latest) {
        sentence = wording::describe(*times.latest);
    } else if (engine) {
        sentence = measuring.why_no_measurement();
    }
    heading_->setText(is_stored ? measuring.origin() : tr("Transfer and compute"));
    heading_->setToolTip(is_stored ? tr("This launch ran on the CPU engine. The times were measured earlier on a GPU, "
                                        "for this exact source and launch.")
                                   : QString());
    sentence_->setText(sentence);
    set_role(sentence_, is_timed && times.is_current ? "" : "muted");
    memory_->setVisible(models_.worker.has_card() || is_stored);
    memory_->set_current(static_cast<int>(measuring.host_memory()));
    chart_->setVisible(is_timed);
    chart_->show_times(times, models_.scenario.current().launch);
}

}  // namespace gridlens::ui
