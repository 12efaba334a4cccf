#include "ui/views/common/activity_bar.h"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QPushButton>
#include <utility>

#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/worker.h"
#include "ui/widgets/basics.h"
#include "ui/wording/findings.h"

namespace gridlens::ui {
namespace {

// The text and the bar appear only after a delay, because they would just flicker during quick runs.
constexpr int words_after_ms = 250, bar_after_ms = 1000;

}  // namespace

ActivityBar::ActivityBar(const Models& models)
    : models_(models), text_(make_label({}, "muted")), bar_(new QProgressBar), stop_(new QPushButton(tr("Stop"))) {
    text_->setObjectName("activity");
    text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    bar_->setAccessibleName(tr("Progress of the run"));
    stop_->setAccessibleName(tr("Stop the run"));
    set_role(stop_, "link");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 12, 0);
    row->addWidget(bar_);
    row->addWidget(stop_);
    row->addWidget(text_, 1);
    bar_->hide();
    stop_->hide();

    tick_.setInterval(words_after_ms);
    connect(&tick_, &QTimer::timeout, this, &ActivityBar::refresh);
    connect(stop_, &QPushButton::clicked, &models.run, &RunModel::stop);
    connect(&models.run, &RunModel::started, this, [this] {
        if (!models_.run.busy()) return;
        running_.start();
        if (!tick_.isActive()) tick_.start();
    });
    connect(&models.run, &RunModel::outcome_changed, this, [this] {
        if (models_.run.busy()) return;
        tick_.stop();
        refresh();
    });
}

void ActivityBar::refresh() {
    const bool is_busy = models_.run.busy();
    text_->setText(!is_busy                         ? wording::describe_guesses(models_.scenario.current())
                   : models_.run.trace() != nullptr ? tr("Running the kernel… The picture is from the last run.")
                                                    : tr("Running the kernel…"));
    set_role(text_, is_busy ? "warning" : "muted");
    const bool is_long = is_busy && (shows_progress_ || running_.elapsed() >= bar_after_ms);
    if (is_long) {
        // There is no progress figure while the compiler or the GPU is working, because neither reports one.
        const std::optional<double> share = models_.worker.progress();
        const QString seconds = tr("%1 s").arg(running_.elapsed() / 1000);
        bar_->setFixedSize(static_cast<int>(em(this, 11)), text_->sizeHint().height());
        bar_->setValue(static_cast<int>(100 * share.value_or(0)));
        bar_->setFormat(share ? QStringLiteral("%p% · ") + seconds : seconds);
    }
    bar_->setVisible(is_long);
    stop_->setVisible(is_long);
    if (std::exchange(shows_progress_, is_long) != is_long) Q_EMIT shows_progress_changed();
}

}  // namespace gridlens::ui
