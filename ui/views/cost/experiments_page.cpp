#include <QCoreApplication>
#include <QGridLayout>
#include <algorithm>

#include "ui/paint/charts/bar_chart.h"
#include "ui/paint/charts/break_even_chart.h"
#include "ui/paint/charts/timeline_chart.h"
#include "ui/session/measuring.h"
#include "ui/session/worker.h"
#include "ui/views/cost/page.h"
#include "ui/views/cost/pages.h"
#include "ui/widgets/chart_widget.h"
#include "ui/wording/experiments.h"
#include "ui/wording/quantities.h"
#include "ui/wording/timing.h"

namespace gridlens::ui {
namespace {

class ExperimentsPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(ExperimentsPage)

public:
    explicit ExperimentsPage(const ExperimentsPageModels& models) : PageWidget("experiments page"), models_(models) {
        follow(models.measuring, &Measuring::recordings_changed);
        auto* choices = new QWidget;
        auto* grid = new QGridLayout(choices);
        grid->setContentsMargins({});
        grid->setSpacing(4);
        for (const Experiment experiment : all_experiments) {
            if (experiment == Experiment::Latency) continue;  // shown on the memory spaces page
            QPushButton* button = buttons_[experiment] = make_button(wording::name(experiment));
            set_role(button, "preset");
            button->setCheckable(true);
            button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            grid->addWidget(button, static_cast<int>(experiment) / 3, static_cast<int>(experiment) % 3);
            connect(button, &QPushButton::clicked, this, [this, experiment] { models_.measuring.run(experiment); });
        }
        add({choices, description_, bars_, timelines_[0], timelines_[1], sizes_, conclusion_, origin_});
    }

private:
    void refresh() override {
        const Measuring& measuring = models_.measuring;
        const Experiment chosen = measuring.shown_experiment();
        for (const auto& [experiment, button] : buttons_) button->setChecked(experiment == chosen);
        const ExperimentResults results =
            measuring.results(chosen) != nullptr ? *measuring.results(chosen) : ExperimentResults();
        const bool is_over_sizes = chosen == Experiment::LightWork || chosen == Experiment::HeavyWork;
        description_->setText(wording::describe(chosen));
        tell(conclusion_, results.empty() ? QString() : wording::conclude(chosen, results));
        origin_->setText(measuring.is_running(chosen) ? tr("Measuring…")
                         : !results.empty()           ? measuring.origin()
                         : models_.worker.has_card()
                             ? tr("Click an experiment to run it.")
                             : tr("This experiment needs an NVIDIA GPU, and there is no stored result."));
        sizes_->setVisible(is_over_sizes && !results.empty());
        if (is_over_sizes && !results.empty()) sizes_->chart().show_results(results);

        std::vector<BarChart::Bar> bars;
        double longest = 0;
        for (const ExperimentResult& trial : is_over_sizes ? ExperimentResults() : results) {
            bars.push_back({wording::name(trial.variant), trial.time.median,
                            wording::duration(trial.time.median) + ' ' + wording::spread(trial.time)});
            for (const TimelineSpan& span : trial.timeline) longest = std::max(longest, span.end);
        }
        bars_->chart().show_bars(std::move(bars));
        for (std::size_t index = 0; index < timelines_.size(); ++index) {
            timelines_[index]->setVisible(longest > 0);
            if (longest > 0) timelines_[index]->chart().show_timeline(results[index].timeline, 0, longest);
        }
    }

    ExperimentsPageModels models_;
    std::map<Experiment, QPushButton*> buttons_;
    QLabel *description_ = make_paragraph(), *conclusion_ = make_paragraph({}, "heading"),
           *origin_ = make_paragraph({}, "muted");
    ChartWidget<BarChart>* bars_ = new ChartWidget<BarChart>(tr("Times"));
    std::array<ChartWidget<TimelineChart>*, 2> timelines_{
        new ChartWidget<TimelineChart>(wording::name(ExperimentVariant::OneStream)),
        new ChartWidget<TimelineChart>(wording::name(ExperimentVariant::SeveralStreams))};
    ChartWidget<BreakEvenChart>* sizes_ = new ChartWidget<BreakEvenChart>(tr("Time by size"));
};

}  // namespace

QWidget* make_experiments_page(const ExperimentsPageModels& models) { return new ExperimentsPage(models); }

}  // namespace gridlens::ui
