#include "ui/panels/activity.h"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QPushButton>
#include <utility>

#include "ui/style/widgets.h"
#include "ui/wording/findings.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

// For quicker runs, the words and the bar would only flicker.
constexpr int words_after_ms = 250, bar_after_ms = 1000;

}  // namespace

Activity::Activity(Workspace& workspace)
    : workspace_(workspace),
      text_(make_label({}, "muted")),
      bar_(new QProgressBar),
      stop_(new QPushButton(tr("Stop"))) {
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
    connect(&tick_, &QTimer::timeout, this, &Activity::refresh);
    connect(stop_, &QPushButton::clicked, &workspace, &Workspace::stop_run);
    connect(&workspace, &Workspace::scenario_changed, this, [this] {
        if (!workspace_.busy()) return;
        running_.start();
        if (!tick_.isActive()) tick_.start();
    });
    connect(&workspace, &Workspace::outcome_changed, this, [this] {
        if (workspace_.busy()) return;
        tick_.stop();
        refresh();
    });
}

void Activity::refresh() {
    const bool is_busy = workspace_.busy();
    text_->setText(!is_busy                        ? wording::describe_guesses(workspace_.scenario())
                   : workspace_.trace() != nullptr ? tr("Running the kernel… The picture is still the last run's.")
                                                   : tr("Running the kernel…"));
    set_role(text_, is_busy ? "warning" : "muted");
    const bool is_long = is_busy && (shows_progress_ || running_.elapsed() >= bar_after_ms);
    if (is_long) {
        // A compiler and a card cannot tell how far they are.
        const std::optional<double> share = workspace_.progress();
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
