#include <QComboBox>
#include <QCoreApplication>
#include <QSlider>
#include <algorithm>

#include "ui/paint/charts/schedule_chart.h"
#include "ui/session/measuring.h"
#include "ui/session/playback.h"
#include "ui/session/run_model.h"
#include "ui/session/selection_model.h"
#include "ui/views/cost/page.h"
#include "ui/views/cost/pages.h"
#include "ui/widgets/chart_widget.h"
#include "ui/widgets/segmented_control.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

class BlocksPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(BlocksPage)

public:
    explicit BlocksPage(const BlocksPageModels& models) : PageWidget("blocks page"), models_(models) {
        follow(models.playback, &Playback::changed);
        follow(models.selection, &SelectionModel::changed);
        mode_->setProperty("compact", true);
        sms_->setAccessibleName(tr("SMs"));
        for (const int count : {1, 2, 4, 8, 16, 32, 64, 128})
            sms_->addItem(count == 1 ? tr("1 SM") : tr("%1 SMs").arg(count), count);
        order_->setAccessibleName(tr("Order"));
        order_->addItems({tr("In order"), tr("Backwards"), tr("Shuffled")});
        slider_->setAccessibleName(tr("Moment"));
        origin_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        play_->setMinimumWidth(em(this, 4.6));
        add_row({mode_, origin_, sms_, order_})->setStretch(1, 1);
        add({chart_});
        add_row({play_, slider_});
        add({moment_, selected_, summary_});

        connect(mode_, &SegmentedControl::chosen, this, [this](int mode) { models_.playback.show_model(mode != 0); });
        for (QComboBox* choice : {sms_, order_}) {
            choice->setFocusPolicy(Qt::TabFocus);
            connect(choice, &QComboBox::activated, this, [this] {
                models_.playback.set_model(
                    {sms_->currentData().toUInt(), static_cast<BlockOrder>(order_->currentIndex())});
            });
        }
        connect(play_, &QPushButton::clicked, this, [this] { models_.playback.play_or_pause(); });
        connect(slider_, &QSlider::valueChanged, this, [this](int tick) { models_.playback.scrub(tick); });
        chart_->setCursor(Qt::SizeHorCursor);
        for (const auto moved : {&ChartView::pressed, &ChartView::dragged})
            connect(chart_, moved, this, [this](QPointF point) {
                if (const auto tick = chart_->chart().tick_at(point)) models_.playback.scrub(*tick);
            });
    }

private:
    void refresh() override {
        const std::shared_ptr<const Schedule>& schedule = models_.playback.schedule();
        const bool is_model = models_.playback.is_model();
        mode_->set_current(is_model ? 1 : 0);
        origin_->setText(is_model || !schedule ? QString() : models_.measuring.origin());
        sms_->setCurrentIndex(sms_->findData(models_.playback.model().sms));
        order_->setCurrentIndex(static_cast<int>(models_.playback.model().order));
        for (QWidget* part : {sms_, order_}) part->setVisible(is_model);
        for (QWidget* part : std::initializer_list<QWidget*>{chart_, play_, slider_, moment_, selected_})
            part->setVisible(schedule != nullptr);
        if (!schedule || models_.run.trace() == nullptr) return summary_->setText(why_no_schedule());
        if (std::exchange(summarised_, schedule) != schedule)
            summary_text_ = is_model ? summarise_model(*schedule) : summarise_recording(*schedule);
        summary_->setText(summary_text_);
        play_->setText(models_.playback.is_playing() ? tr("Pause") : tr("Play"));
        const QSignalBlocker silent(slider_);
        slider_->setMaximum(static_cast<int>(models_.playback.length()));
        slider_->setPageStep(std::max(slider_->maximum() / 10, 1));
        slider_->setValue(static_cast<int>(models_.playback.tick()));
        const auto [running, ended] = schedule->progress_at(models_.playback.tick());
        moment_->setText(tr("At %1: %2 running, %3 ended, %4 waiting")
                             .arg(time_at(models_.playback.tick()), wording::number(running), wording::number(ended),
                                  wording::unsigned_number(schedule->blocks.size() - running - ended)));
        show_selected(*schedule, *models_.run.trace());
    }

    void show_selected(const Schedule& schedule, const Trace& trace) {
        std::optional<std::uint32_t> block;
        models_.run.read_trace([&] {
            if (const auto thread = models_.selection.current().thread_in(trace))
                block = *thread / trace.launch.block.count();
        });
        chart_->chart().show_schedule(models_.playback.schedule(), trace.launch.warps_per_block(),
                                      models_.playback.tick(), block);
        if (!block || *block >= schedule.blocks.size())
            return selected_->setText(tr("Click an element to find its block."));
        const BlockRun& run = schedule.blocks[*block];
        selected_->setText(tr("Block %1 runs on SM %2, from %3 to %4.")
                               .arg(wording::position(trace.launch.grid.unflatten(*block), trace.launch.grid),
                                    QString::number(run.sm), time_at(run.start), time_at(run.end)));
    }

    [[nodiscard]] QString time_at(std::uint32_t tick) const {
        return models_.playback.is_model() ? tr("turn %1").arg(wording::number(tick))
                                           : wording::duration(1e-3 * tick * models_.playback.schedule()->tick_ns);
    }

    [[nodiscard]] QString summarise_recording(const Schedule& schedule) const {
        double ticks = 0;
        std::vector<bool> is_used(schedule.sms);
        for (const BlockRun& run : schedule.blocks) {
            ticks += run.end - run.start;
            is_used[run.sm] = true;
        }
        const auto used = std::ranges::count(is_used, true);
        const auto blocks = static_cast<double>(schedule.blocks.size());
        const double resident = ticks / models_.playback.length() / static_cast<double>(used);
        QString text =
            tr("%1 ran on %2 of %3 SMs. On average, a block took %4, and an SM held %5 at a time. A deeper blue means "
               "a fuller SM.")
                .arg(wording::blocks(schedule.blocks.size()), wording::number(used), wording::number(schedule.sms),
                     wording::duration(1e-3 * ticks / blocks * schedule.tick_ns), wording::average(resident));
        // With many blocks still waiting, only the rate at which they start can keep the SMs this empty.
        const double warps = resident * models_.run.trace()->launch.warps_per_block();
        if (blocks > 32.0 * schedule.sms && warps < 16)
            text += ' ' + tr("That is only about %1 warps. These blocks finish faster than the GPU can start new ones, "
                             "so fewer and larger blocks would be quicker.")
                              .arg(qRound(warps));
        return text;
    }

    [[nodiscard]] QString summarise_model(const Schedule& schedule) const {
        const Trace& trace = *models_.run.trace();
        const std::uint64_t size = trace.launch.block.count();
        const auto race = std::ranges::find_if(trace.races, [&](const Race& each) {
            return each.idiom == RaceIdiom::None && each.second &&
                   each.first.thread / size != each.second->thread / size;
        });
        const QString opening =
            tr("This is a model, not a measurement: each SM runs one block at a time, and every block takes one turn. "
               "The launch of %1 then ends at turn %2.")
                .arg(wording::blocks(schedule.blocks.size()), wording::number(models_.playback.length()));
        return opening + '\n' +
               (race == trace.races.end()
                    ? tr("CUDA guarantees neither the number of SMs nor the order of blocks, so no block may wait for "
                         "another or need its results. That is why one program can fill any GPU.")
                    : tr("Here blocks race on %1, so the result would change with the number of SMs and the order of "
                         "blocks.")
                          .arg(wording::text(race->name)));
    }

    [[nodiscard]] QString why_no_schedule() const {
        const Trace* trace = models_.run.trace();
        if (trace == nullptr) return why_no_profile(models_.run);
        if (trace->launch.grid.count() > most_scheduled_blocks)
            return tr("At most %1 can be replayed.").arg(wording::blocks(most_scheduled_blocks));
        if (models_.measuring.is_recording()) return tr("Recording…");
        const bool lacks_card = models_.run.outcome()->untimed == UntimedReason::NoCard;
        return (lacks_card ? tr("Recording blocks needs an NVIDIA GPU, and no recording is stored for this exact "
                                "source and launch.")
                           : models_.measuring.why_no_measurement()) +
               ' ' + tr("Choose Model, which needs no recording.");
    }

    BlocksPageModels models_;
    SegmentedControl* mode_ = new SegmentedControl(tr("Schedule"), {tr("Recorded"), tr("Model")});
    QComboBox *sms_ = new QComboBox, *order_ = new QComboBox;
    ChartWidget<ScheduleChart>* chart_ = new ChartWidget<ScheduleChart>(tr("Blocks along time"));
    QPushButton* play_ = make_button(tr("Play"), tr("Play or pause"));
    QSlider* slider_ = new QSlider(Qt::Horizontal);
    QLabel *origin_ = make_paragraph({}, "muted"), *moment_ = make_paragraph({}, "heading"),
           *selected_ = make_paragraph({}, "muted"), *summary_ = make_paragraph();
    std::shared_ptr<const Schedule> summarised_;
    QString summary_text_;
};

}  // namespace

QWidget* make_blocks_page(const BlocksPageModels& models) { return new BlocksPage(models); }

}  // namespace gridlens::ui
