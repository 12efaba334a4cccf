#include <QCoreApplication>
#include <algorithm>

#include "ui/charts/timeline_chart.h"
#include "ui/pages/page.h"
#include "ui/wording/experiments.h"
#include "ui/workspace/measuring.h"

namespace gridlens::ui {
namespace {

class TimelinePage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(TimelinePage)

public:
    explicit TimelinePage(Workspace& open) : PageWidget(open, "timeline page", {&Workspace::recordings_changed}) {
        add({whole_heading_, whole_, close_heading_, close_, sentence_, origin_});
    }

private:
    void refresh() override {
        const Measuring& measuring = workspace().measuring();
        const Timeline timeline = measuring.timeline() != nullptr ? *measuring.timeline() : Timeline();
        const auto launch = std::ranges::find(timeline, Phase::Launch, &Span::phase);
        const auto wait = std::ranges::find(timeline, Phase::Wait, &Span::phase);
        const bool is_whole = launch != timeline.end() && wait != timeline.end();
        for (QWidget* part : std::initializer_list<QWidget*>{whole_heading_, whole_, close_heading_, close_, origin_})
            part->setVisible(is_whole);
        if (!is_whole)
            return sentence_->setText(
                measuring.times().is_stored && measuring.times().latest
                    ? tr("With no card, there is a timeline for the preset shapes only. Click one of them.")
                    : measuring.why_none());
        whole_->show_timeline(timeline, 0, std::ranges::max(timeline, {}, &Span::end).end);
        const double margin = (wait->end - launch->start) / 12;
        close_->show_timeline(timeline, std::max(launch->start - margin, 0.0), wait->end + margin);
        sentence_->setText(wording::describe(timeline));
        origin_->setText(measuring.origin());
    }

    QLabel *whole_heading_ = make_paragraph(tr("A whole program around this launch"), "heading"),
           *close_heading_ = make_paragraph(tr("The launch, magnified"), "heading");
    TimelineChart *whole_ = new TimelineChart(tr("Whole program")),
                  *close_ = new TimelineChart(tr("Around the launch"));
    QLabel *sentence_ = make_paragraph(), *origin_ = make_paragraph({}, "muted");
};

}  // namespace

QWidget* make_timeline_page(Workspace& workspace) { return new TimelinePage(workspace); }

}  // namespace gridlens::ui
