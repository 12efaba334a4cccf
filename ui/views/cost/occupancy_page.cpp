#include <QComboBox>
#include <QCoreApplication>

#include "ui/paint/charts/bar_chart.h"
#include "ui/paint/charts/sm_diagram.h"
#include "ui/session/profiling.h"
#include "ui/session/run_model.h"
#include "ui/session/worker.h"
#include "ui/views/cost/page.h"
#include "ui/views/cost/pages.h"
#include "ui/widgets/chart_widget.h"
#include "ui/wording/costs.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

class OccupancyPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(OccupancyPage)

public:
    explicit OccupancyPage(const OccupancyPageModels& models) : PageWidget("occupancy page"), models_(models) {
        follow(models.profiling, &Profiling::profile_changed);
        architecture_->setAccessibleName(tr("Compute capability"));
        architecture_->setFocusPolicy(Qt::TabFocus);
        architecture_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        add_row({make_label(tr("Compute capability"), "muted"), architecture_, nullptr});
        add({figure_, caption_, slots_, reason_, limits_heading_, limits_, block_});
        connect(architecture_, &QComboBox::activated, this, [this] {
            models_.profiling.set_target(
                {architecture_->currentData().toInt(), models_.profiling.target().register_cap});
        });
    }

private:
    void refresh() override {
        const Profile* profile = models_.profiling.profile();
        architecture_->clear();
        for (const SmLimits& sm : models_.profiling.architectures()) {
            const bool is_own =
                models_.worker.has_card() && models_.worker.engine()->info->architecture == sm.architecture;
            architecture_->addItem(is_own ? tr("%1 (this GPU)").arg(wording::text(format_architecture(sm.architecture)))
                                          : wording::architecture_name(sm.architecture),
                                   sm.architecture);
        }
        architecture_->setCurrentIndex(profile != nullptr ? architecture_->findData(profile->target.architecture) : -1);
        const bool is_known = profile != nullptr && profile->occupancy;
        for (QWidget* part :
             std::initializer_list<QWidget*>{figure_, caption_, slots_, limits_heading_, limits_, block_})
            part->setVisible(is_known);
        if (is_known) return show_occupancy(*profile->occupancy, *profile->resources);
        reason_->setText(profile != nullptr && models_.profiling.outcome()->trace
                             ? tr("The CUDA Toolkit cannot analyse this kernel for that compute capability.")
                             : why_no_profile(models_.run));
    }

    void show_occupancy(const Occupancy& occupancy, const KernelResources& resources) {
        figure_->setText(tr("%1 occupancy: %2 of %3")
                             .arg(wording::percent(occupancy.share()), wording::number(occupancy.warps()),
                                  wording::warps(occupancy.most_warps())));
        set_role(figure_, occupancy.share() > 0.5 ? "number" : "costly-number");
        caption_->setText(tr("One SM's warp slots, coloured by block"));
        slots_->chart().show_occupancy(occupancy);
        QString reason = wording::describe(occupancy);
        if (occupancy.block_threads % warp_size != 0 && occupancy.blocks != 0)
            reason += ' ' + tr("Some warps are also partly empty, so only %1 of the SM's lanes have a thread.")
                                .arg(wording::percent(static_cast<double>(occupancy.blocks * occupancy.block_threads) /
                                                      occupancy.sm.threads));
        reason_->setText(reason);
        std::vector<BarChart::Bar> bars;
        for (const SmResource resource : sm_resources) {
            const std::optional<std::uint32_t> blocks = occupancy.allowed[static_cast<int>(resource)];
            const bool limits = occupancy.is_limited_by(resource);
            if (blocks)
                bars.push_back({wording::name(resource), static_cast<double>(*blocks),
                                limits ? tr("%1, the limit").arg(*blocks) : QString::number(*blocks),
                                limits ? &Colours::compute : &Colours::border});
        }
        limits_->chart().show_bars(std::move(bars));
        const std::uint32_t shared = resources.shared_bytes + models_.profiling.outcome()->scenario.launch.shared_bytes;
        block_->setText(tr("A block takes %1, %2 registers (%3 per thread, rounded up) and %4 of shared memory. An SM "
                           "has %5 registers and %6 of shared memory.")
                            .arg(wording::warps(occupancy.block_warps()), wording::number(occupancy.block_registers),
                                 wording::number(resources.registers), wording::bytes(shared),
                                 wording::number(occupancy.sm.registers), wording::bytes(occupancy.sm.shared_bytes)));
    }

    OccupancyPageModels models_;
    QComboBox* architecture_ = new QComboBox;
    QLabel *figure_ = make_paragraph({}, "number"), *caption_ = make_paragraph({}, "muted"),
           *reason_ = make_paragraph(), *block_ = make_paragraph({}, "muted");
    QLabel* limits_heading_ = make_label(tr("Blocks that each resource has room for"), "heading");
    ChartWidget<SmDiagram>* slots_ = new ChartWidget<SmDiagram>(tr("Warp slots"));
    ChartWidget<BarChart>* limits_ = new ChartWidget<BarChart>(tr("Limits"));
};

}  // namespace

QWidget* make_occupancy_page(const OccupancyPageModels& models) { return new OccupancyPage(models); }

}  // namespace gridlens::ui
