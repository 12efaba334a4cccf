#include <QComboBox>
#include <QCoreApplication>
#include <QSlider>
#include <algorithm>

#include "ui/charts/schedule_chart.h"
#include "ui/pages/page.h"
#include "ui/style/segmented_control.h"
#include "ui/wording/quantities.h"
#include "ui/workspace/measuring.h"
#include "ui/workspace/playback.h"

namespace gridlens::ui {
namespace {

class BlocksPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(BlocksPage)

public:
    explicit BlocksPage(Workspace& open)
        : PageWidget(open, "blocks page", {&Workspace::playback_changed, &Workspace::selection_changed}),
          playback_(open.playback()) {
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

        connect(mode_, &SegmentedControl::chosen, this, [this](int mode) { playback_.show_model(mode != 0); });
        for (QComboBox* choice : {sms_, order_}) {
            choice->setFocusPolicy(Qt::TabFocus);
            connect(choice, &QComboBox::activated, this, [this] {
                playback_.set_model({sms_->currentData().toUInt(), static_cast<BlockOrder>(order_->currentIndex())});
            });
        }
        connect(play_, &QPushButton::clicked, this, [this] { playback_.play_or_pause(); });
        connect(slider_, &QSlider::valueChanged, this, [this](int tick) { playback_.scrub(tick); });
        connect(chart_, &ScheduleChart::scrubbed, this, [this](std::uint32_t tick) { playback_.scrub(tick); });
    }

private:
    void refresh() override {
        const std::shared_ptr<const Schedule>& schedule = playback_.schedule();
        const bool is_model = playback_.is_model();
        mode_->set_current(is_model ? 1 : 0);
        origin_->setText(is_model || !schedule ? QString() : workspace().measuring().origin());
        sms_->setCurrentIndex(sms_->findData(playback_.model().sms));
        order_->setCurrentIndex(static_cast<int>(playback_.model().order));
        for (QWidget* part : {sms_, order_}) part->setVisible(is_model);
        for (QWidget* part : std::initializer_list<QWidget*>{chart_, play_, slider_, moment_, selected_})
            part->setVisible(schedule != nullptr);
        if (!schedule || workspace().trace() == nullptr) return summary_->setText(why_no_schedule());
        if (std::exchange(summarised_, schedule) != schedule)
            summary_text_ = is_model ? summarise_model(*schedule) : summarise_recording(*schedule);
        summary_->setText(summary_text_);
        play_->setText(playback_.is_playing() ? tr("Pause") : tr("Play"));
        const QSignalBlocker silent(slider_);
        slider_->setMaximum(static_cast<int>(playback_.length()));
        slider_->setPageStep(std::max(slider_->maximum() / 10, 1));
        slider_->setValue(static_cast<int>(playback_.tick()));
        const auto [running, ended] = schedule->progress_at(playback_.tick());
        moment_->setText(tr("At %1: %2 running, %3 ended, %4 waiting")
                             .arg(time_at(playback_.tick()), wording::number(running), wording::number(ended),
                                  wording::unsigned_number(schedule->blocks.size() - running - ended)));
        show_selected(*schedule, *workspace().trace());
    }

    void show_selected(const Schedule& schedule, const Trace& trace) {
        std::optional<std::uint32_t> block;
        workspace().read_trace([&] {
            if (const auto thread = workspace().selection().thread_in(trace))
                block = *thread / trace.launch.block.count();
        });
        chart_->show_schedule(playback_.schedule(), trace.launch.warps_per_block(), playback_.tick(), block);
        if (!block || *block >= schedule.blocks.size())
            return selected_->setText(tr("Click an element to find its block."));
        const BlockRun& run = schedule.blocks[*block];
        selected_->setText(tr("Block %1 runs on SM %2, from %3 to %4.")
                               .arg(wording::position(trace.launch.grid.unflatten(*block), trace.launch.grid),
                                    QString::number(run.sm), time_at(run.start), time_at(run.end)));
    }

    [[nodiscard]] QString time_at(std::uint32_t tick) const {
        return playback_.is_model() ? tr("turn %1").arg(wording::number(tick))
                                    : wording::duration(1e-3 * tick * playback_.schedule()->tick_ns);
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
        const double resident = ticks / playback_.length() / static_cast<double>(used);
        QString text =
            tr("%1 ran on %2 of %3 SMs. A block lasted %4, and an SM held %5 at a time, on average. Deeper blue is a "
               "fuller SM.")
                .arg(wording::blocks(schedule.blocks.size()), wording::number(used), wording::number(schedule.sms),
                     wording::duration(1e-3 * ticks / blocks * schedule.tick_ns), wording::average(resident));
        // With many blocks still waiting, only the rate at which they start can keep the SMs this empty.
        const double warps = resident * workspace().trace()->launch.warps_per_block();
        if (blocks > 32.0 * schedule.sms && warps < 16)
            text += ' ' + tr("That is only about %1 warps: these blocks end faster than the card can start new ones, "
                             "so fewer and larger blocks would be quicker.")
                              .arg(qRound(warps));
        return text;
    }

    [[nodiscard]] QString summarise_model(const Schedule& schedule) const {
        const Trace& trace = *workspace().trace();
        const std::uint64_t size = trace.launch.block.count();
        const auto race = std::ranges::find_if(trace.races, [&](const Race& each) {
            return each.idiom == Idiom::None && each.second && each.first.thread / size != each.second->thread / size;
        });
        const QString opening = tr("A model, not a measurement: each SM takes one block at a time, and all take as "
                                   "long. The launch of %1 then ends at turn %2.")
                                    .arg(wording::blocks(schedule.blocks.size()), wording::number(playback_.length()));
        return opening + '\n' +
               (race == trace.races.end()
                    ? tr("CUDA promises neither the number of SMs nor the order, so no block may wait for another or "
                         "need its results. That is what lets one program fill any card.")
                    : tr("Here blocks race for %1, so the result would change with the number of SMs and with the "
                         "order.")
                          .arg(wording::text(race->name)));
    }

    [[nodiscard]] QString why_no_schedule() const {
        const Trace* trace = workspace().trace();
        if (trace == nullptr) return why_no_profile();
        if (trace->launch.grid.count() > most_scheduled_blocks)
            return tr("At most %1 can be replayed.").arg(wording::blocks(most_scheduled_blocks));
        if (workspace().measuring().is_recording()) return tr("Recording…");
        const bool lacks_card = workspace().outcome()->untimed == Untimed::NoCard;
        return (lacks_card ? tr("Blocks are recorded on an NVIDIA card, and no recording is stored for this very "
                                "source and launch.")
                           : workspace().measuring().why_none()) +
               ' ' + tr("The model needs no recording.");
    }

    Playback& playback_;
    SegmentedControl* mode_ = new SegmentedControl(tr("Schedule"), {tr("Recorded"), tr("Model")});
    QComboBox *sms_ = new QComboBox, *order_ = new QComboBox;
    ScheduleChart* chart_ = new ScheduleChart;
    QPushButton* play_ = make_button(tr("Play"), tr("Play or pause"));
    QSlider* slider_ = new QSlider(Qt::Horizontal);
    QLabel *origin_ = make_paragraph({}, "muted"), *moment_ = make_paragraph({}, "heading"),
           *selected_ = make_paragraph({}, "muted"), *summary_ = make_paragraph();
    std::shared_ptr<const Schedule> summarised_;
    QString summary_text_;
};

}  // namespace

QWidget* make_blocks_page(Workspace& workspace) { return new BlocksPage(workspace); }

}  // namespace gridlens::ui
