#include <QCoreApplication>
#include <algorithm>

#include "ui/paint/charts/timeline_chart.h"
#include "ui/session/measuring.h"
#include "ui/views/cost/page.h"
#include "ui/views/cost/pages.h"
#include "ui/widgets/chart_widget.h"
#include "ui/wording/experiments.h"

namespace gridlens::ui {
namespace {

class TimelinePage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(TimelinePage)

public:
    explicit TimelinePage(const TimelinePageModels& models) : PageWidget("timeline page"), models_(models) {
        follow(models.measuring, &Measuring::recordings_changed);
        add({whole_heading_, whole_, close_heading_, close_, sentence_, origin_});
    }

private:
    void refresh() override {
        const Measuring& measuring = models_.measuring;
        const Timeline timeline = measuring.timeline() != nullptr ? *measuring.timeline() : Timeline();
        const auto launch = std::ranges::find(timeline, TimelinePhase::Launch, &TimelineSpan::phase);
        const auto wait = std::ranges::find(timeline, TimelinePhase::Wait, &TimelineSpan::phase);
        const bool is_whole = launch != timeline.end() && wait != timeline.end();
        for (QWidget* part : std::initializer_list<QWidget*>{whole_heading_, whole_, close_heading_, close_, origin_})
            part->setVisible(is_whole);
        if (!is_whole)
            return sentence_->setText(
                measuring.times().is_stored && measuring.times().latest
                    ? tr("Without a GPU, only the preset block shapes have a timeline. Click one of them.")
                    : measuring.why_no_measurement());
        whole_->chart().show_timeline(timeline, 0, std::ranges::max(timeline, {}, &TimelineSpan::end).end);
        const double margin = (wait->end - launch->start) / 12;
        close_->chart().show_timeline(timeline, std::max(launch->start - margin, 0.0), wait->end + margin);
        sentence_->setText(wording::describe(timeline));
        origin_->setText(measuring.origin());
    }

    TimelinePageModels models_;
    QLabel *whole_heading_ = make_paragraph(tr("A whole program around this launch"), "heading"),
           *close_heading_ = make_paragraph(tr("The launch, magnified"), "heading");
    ChartWidget<TimelineChart>*whole_ = new ChartWidget<TimelineChart>(tr("Whole program")),
    *close_ = new ChartWidget<TimelineChart>(tr("Around the launch"));
    QLabel *sentence_ = make_paragraph(), *origin_ = make_paragraph({}, "muted");
};

}  // namespace

QWidget* make_timeline_page(const TimelinePageModels& models) { return new TimelinePage(models); }

}  // namespace gridlens::ui
