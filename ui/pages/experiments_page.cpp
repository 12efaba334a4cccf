#include <QCoreApplication>
#include <QGridLayout>
#include <algorithm>

#include "ui/charts/bar_chart.h"
#include "ui/charts/break_even_chart.h"
#include "ui/charts/timeline_chart.h"
#include "ui/pages/page.h"
#include "ui/wording/experiments.h"
#include "ui/wording/quantities.h"
#include "ui/wording/timing.h"
#include "ui/workspace/measuring.h"

namespace gridlens::ui {
namespace {

class ExperimentsPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(ExperimentsPage)

public:
    explicit ExperimentsPage(Workspace& open) : PageWidget(open, "experiments page", {&Workspace::recordings_changed}) {
        auto* choices = new QWidget;
        auto* grid = new QGridLayout(choices);
        grid->setContentsMargins({});
        grid->setSpacing(4);
        for (const Experiment experiment : all_experiments) {
            if (experiment == Experiment::Latency) continue;  // it stands with the memory spaces
            QPushButton* button = buttons_[experiment] = make_button(wording::name(experiment));
            set_role(button, "preset");
            button->setCheckable(true);
            button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            grid->addWidget(button, static_cast<int>(experiment) / 3, static_cast<int>(experiment) % 3);
            connect(button, &QPushButton::clicked, this,
                    [this, experiment] { workspace().measuring().run(experiment); });
        }
        add({choices, description_, bars_, timelines_[0], timelines_[1], sizes_, conclusion_, origin_});
    }

private:
    void refresh() override {
        const Measuring& measuring = workspace().measuring();
        const Experiment chosen = measuring.shown_experiment();
        for (const auto& [experiment, button] : buttons_) button->setChecked(experiment == chosen);
        const Trials trials = measuring.trials(chosen) != nullptr ? *measuring.trials(chosen) : Trials();
        const bool is_over_sizes = chosen == Experiment::LightWork || chosen == Experiment::HeavyWork;
        description_->setText(wording::describe(chosen));
        tell(conclusion_, trials.empty() ? QString() : wording::conclude(chosen, trials));
        origin_->setText(measuring.is_running(chosen) ? tr("Measuring…")
                         : !trials.empty()            ? measuring.origin()
                         : workspace().has_card()     ? tr("Click an experiment to run it.")
                                                      : tr("This takes an NVIDIA card, and no result is stored."));
        sizes_->setVisible(is_over_sizes && !trials.empty());
        if (is_over_sizes && !trials.empty()) sizes_->show_trials(trials);

        std::vector<BarChart::Bar> bars;
        double longest = 0;
        for (const Trial& trial : is_over_sizes ? Trials() : trials) {
            bars.push_back({wording::name(trial.way), trial.time.median,
                            wording::duration(trial.time.median) + ' ' + wording::spread(trial.time)});
            for (const Span& span : trial.timeline) longest = std::max(longest, span.end);
        }
        bars_->show_bars(std::move(bars));
        for (std::size_t index = 0; index < timelines_.size(); ++index) {
            timelines_[index]->setVisible(longest > 0);
            if (longest > 0) timelines_[index]->show_timeline(trials[index].timeline, 0, longest);
        }
    }

    std::map<Experiment, QPushButton*> buttons_;
    QLabel *description_ = make_paragraph(), *conclusion_ = make_paragraph({}, "heading"),
           *origin_ = make_paragraph({}, "muted");
    BarChart* bars_ = new BarChart(tr("Times"));
    std::array<TimelineChart*, 2> timelines_{new TimelineChart(wording::name(Way::OneStream)),
                                             new TimelineChart(wording::name(Way::SeveralStreams))};
    BreakEvenChart* sizes_ = new BreakEvenChart(tr("Time by size"));
};

}  // namespace

QWidget* make_experiments_page(Workspace& workspace) { return new ExperimentsPage(workspace); }

}  // namespace gridlens::ui
