#include <QComboBox>
#include <QCoreApplication>
#include <algorithm>

#include "ui/paint/charts/warp_diagram.h"
#include "ui/session/profiling.h"
#include "ui/session/run_model.h"
#include "ui/session/selection_model.h"
#include "ui/session/view_model.h"
#include "ui/session/worker.h"
#include "ui/views/cost/page.h"
#include "ui/views/cost/pages.h"
#include "ui/widgets/chart_widget.h"
#include "ui/wording/costs.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

bool is_same_access(const AccessTraffic& one, const AccessTraffic& other) {
    return one.where == other.where && one.name == other.name && one.access == other.access;
}

class WarpPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(WarpPage)

public:
    explicit WarpPage(const WarpPageModels& models) : PageWidget("warp page"), models_(models) {
        follow(models.profiling, &Profiling::requests_changed);
        follow(models.profiling, &Profiling::profile_changed);
        lines_->setAccessibleName(tr("Line"));
        lines_->setFocusPolicy(Qt::TabFocus);
        lines_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        add_row({title_, warp_steps_[0], warp_steps_[1]})->setStretch(0, 1);
        add_row({lines_, nullptr, turn_, turn_steps_[0], turn_steps_[1]});
        add({figures_, diagram_, explanation_, make_label(tr("The whole launch"), "heading"), totals_, hints_});
        for (const int later : {0, 1}) {
            connect(warp_steps_[later], &QPushButton::clicked, this, [this, later] { step_warp(later != 0); });
            connect(turn_steps_[later], &QPushButton::clicked, this,
                    [this, later] { models_.profiling.choose_request(turns_[turn_index() + (later != 0 ? 1 : -1)]); });
        }
        connect(lines_, &QComboBox::activated, this,
                [this] { models_.profiling.choose_request(lines_->currentData().toULongLong()); });
        diagram_->setToolTip(tr("Click a lane to select its thread"));
        connect(diagram_, &ChartView::pressed, this, [this](QPointF point) {
            if (const auto lane = diagram_->chart().lane_at(point)) select_lane(*lane);
        });
    }

private:
    [[nodiscard]] const replay::WarpRequest* request() const {
        return models_.profiling.chosen() ? &models_.profiling.warp()->requests[*models_.profiling.chosen()] : nullptr;
    }
    [[nodiscard]] std::size_t turn_index() const {
        return std::ranges::find(turns_, models_.profiling.chosen()) - turns_.begin();
    }

    void refresh() override {
        const replay::WarpRequests* warp = models_.profiling.warp();
        const Trace* trace = models_.run.trace();
        // After the shape changes, the previous warp stays visible until the new one is ready.
        if (warp != nullptr && trace != nullptr && !models_.profiling.is_warp_current()) return;
        const bool has_warp = warp != nullptr && trace != nullptr;
        for (QWidget* part : std::initializer_list<QWidget*>{diagram_, warp_steps_[0], warp_steps_[1]})
            part->setVisible(has_warp);
        show_lines();
        if (has_warp) {
            show_warp(*warp, *trace);
        } else {
            title_->setText(why_no_profile(models_.run));
            for (QLabel* label : {figures_, explanation_}) tell(label, {});
        }
        show_launch();
    }

    void show_warp(const replay::WarpRequests& warp, const Trace& trace) {
        const Launch& launch = trace.launch;
        title_->setText(tr("Warp %1 of block %2")
                            .arg(QString::number(launch.warp_of(warp.threads.first)),
                                 wording::position(launch.id_of(warp.threads.first).block, launch.grid)));
        warp_steps_[0]->setEnabled(warp.threads.first != 0);
        warp_steps_[1]->setEnabled(warp.threads.first + warp.threads.count < launch.threads());
        std::optional<ThreadNumber> thread;
        models_.run.read_trace([&] { thread = models_.selection.current().thread_in(trace); });
        diagram_->chart().show_request(
            request(), warp.threads.count,
            thread && warp.threads.contains(*thread) ? std::optional(launch.lane_of(*thread)) : std::nullopt);
        if (request() == nullptr) {
            tell(figures_, {});
            return tell(explanation_, tr("This warp accesses no memory."));
        }
        const AccessTraffic& access = request()->access;
        QStringList figures{tr("%1 of 32 lanes").arg(access.cost.lanes),
                            wording::transfers(space_of(access.memory), static_cast<double>(access.cost.transfers))};
        if (space_of(access.memory) == rules::GlobalSpace)
            figures << tr("%1 of %2 bytes used")
                           .arg(wording::unsigned_number(access.cost.used_bytes),
                                wording::unsigned_number(access.cost.moved_bytes()));
        figures.removeAll(QString());
        tell(figures_, figures.join(QStringLiteral(" · ")));
        set_role(figures_, hint_for(access) ? "costly-number" : "number");
        tell(explanation_, wording::explain_request(access));
    }

    void show_lines() {
        lines_->clear();
        turns_.clear();
        if (request() != nullptr) {
            const std::vector<replay::WarpRequest>& all = models_.profiling.warp()->requests;
            std::vector<const AccessTraffic*> listed;
            for (std::size_t index = 0; index < all.size(); ++index) {
                const AccessTraffic& access = all[index].access;
                const bool is_chosen = is_same_access(access, request()->access);
                if (is_chosen) turns_.push_back(index);
                if (std::ranges::any_of(listed,
                                        [&](const AccessTraffic* each) { return is_same_access(*each, access); }))
                    continue;
                listed.push_back(&access);
                lines_->addItem(wording::access_name(access), static_cast<qulonglong>(index));
                if (is_chosen) lines_->setCurrentIndex(lines_->count() - 1);
            }
        }
        lines_->setVisible(request() != nullptr);
        const bool is_cut = request() != nullptr &&
                            models_.profiling.warp()->all_requests > models_.profiling.warp()->requests.size() &&
                            turns_.size() > 1;
        tell(turn_, request() == nullptr ? QString()
                    : turns_.size() == 1 ? wording::requests(1)
                                         : (is_cut ? tr("Request %1 of the first %2") : tr("Request %1 of %2"))
                                               .arg(turn_index() + 1)
                                               .arg(turns_.size()));
        for (QPushButton* step : turn_steps_) step->setVisible(turns_.size() > 1);
        turn_steps_[0]->setEnabled(turn_index() > 0);
        turn_steps_[1]->setEnabled(turn_index() + 1 < turns_.size());
    }

    void show_launch() {
        const Profile* profile = models_.profiling.profile();
        const bool is_counted = profile != nullptr && profile->traffic;
        const QString totals = is_counted ? wording::describe(*profile->traffic).join('\n') : QString();
        const bool is_other_build = models_.worker.options().build == BuildChoice::Debug;
        tell(totals_, !totals.isEmpty() ? totals
                      : is_counted      ? tr("The kernel accesses neither global nor shared memory.")
                      : is_other_build  ? tr("Memory traffic is counted only for the optimised build.")
                                        : why_no_profile(models_.run));
        QStringList hints;
        for (const Hint& hint : profile != nullptr ? profile->hints : std::vector<Hint>())
            hints << tr("%1: %2").arg(wording::headline(hint.kind),
                                      wording::describe(hint, models_.profiling.outcome()->scenario.launch));
        tell(hints_, hints.join('\n'));
    }

    void step_warp(bool later) {
        if (models_.run.trace() == nullptr || !models_.profiling.is_warp_current()) return;
        const ThreadRange warp = models_.profiling.warp()->threads;
        const Launch& launch = models_.run.trace()->launch;
        models_.selection.select(
            {{.thread = launch.id_of(later ? warp.first + warp.count : launch.warp_around(warp.first - 1).first)},
             Highlight::Warp});
    }

    void select_lane(std::uint32_t lane) {
        const Trace* trace = models_.run.trace();
        if (trace == nullptr || !models_.profiling.is_warp_current()) return;
        if (request() != nullptr) models_.profiling.choose_request(*models_.profiling.chosen());
        const ThreadNumber thread = models_.profiling.warp()->threads.first + lane;
        Selection selection{{.thread = trace->launch.id_of(thread)}, Highlight::Warp};
        if (request() != nullptr && request()->lanes[lane] && request()->access.memory == MemoryKind::Buffer) {
            const AccessTraffic& access = request()->access;
            const auto buffer = std::ranges::find(trace->buffers, access.name,
                                                  [](const BufferTrace& each) { return each.buffer.name; });
            const Direction direction = access.access == rules::Load ? Direction::Reads : Direction::Writes;
            selection = {
                {ElementRef{static_cast<std::size_t>(buffer - trace->buffers.begin()), request()->lanes[lane]->element},
                 direction},
                Highlight::Warp,
                ElementAccess{thread, direction, access.where}};
            models_.view.reveal(selection.pick);
        }
        models_.selection.select(selection);
    }

    WarpPageModels models_;
    QLabel* title_ = make_paragraph({}, "heading");
    std::array<QPushButton*, 2> warp_steps_{make_button(QStringLiteral("◀"), tr("Previous warp")),
                                            make_button(QStringLiteral("▶"), tr("Next warp"))};
    QComboBox* lines_ = new QComboBox;
    QLabel* turn_ = make_label({}, "muted");
    std::array<QPushButton*, 2> turn_steps_{make_button(QStringLiteral("◀"), tr("Previous request")),
                                            make_button(QStringLiteral("▶"), tr("Next request"))};
    QLabel* figures_ = make_paragraph({}, "number");
    ChartWidget<WarpDiagram>* diagram_ = new ChartWidget<WarpDiagram>(tr("Lanes and memory"));
    QLabel *explanation_ = make_paragraph(), *totals_ = make_paragraph(), *hints_ = make_paragraph({}, "hint");
    std::vector<std::size_t> turns_;  ///< The requests of the chosen line.
};

}  // namespace

QWidget* make_warp_page(const WarpPageModels& models) { return new WarpPage(models); }

}  // namespace gridlens::ui
