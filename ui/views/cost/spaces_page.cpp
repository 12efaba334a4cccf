#include <QComboBox>
#include <QCoreApplication>
#include <QGridLayout>

#include "gpu/lower/compiled_kernel.h"
#include "ui/paint/charts/bar_chart.h"
#include "ui/session/measuring.h"
#include "ui/session/profiling.h"
#include "ui/session/run_model.h"
#include "ui/views/cost/page.h"
#include "ui/views/cost/pages.h"
#include "ui/widgets/chart_widget.h"
#include "ui/wording/experiments.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

constexpr std::size_t registers_row = rules::Spaces;

class SpacesPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(SpacesPage)

public:
    explicit SpacesPage(const SpacesPageModels& models) : PageWidget("spaces page"), models_(models) {
        follow(models.profiling, &Profiling::profile_changed);
        follow(models.measuring, &Measuring::recordings_changed);
        follow(models.measuring, &Measuring::times_changed);
        cap_->setAccessibleName(tr("Register cap"));
        cap_->setFocusPolicy(Qt::TabFocus);
        cap_->addItem(tr("None"), 0);
        for (const int cap : files::offered_register_caps) cap_->addItem(QString::number(cap), cap);
        latency_->setToolTip(wording::describe(Experiment::Latency));
        add({make_table()});
        add_row({make_label(tr("Register cap"), "heading"), cap_, nullptr});
        add({spill_, cost_});
        add_row({make_label(tr("Latency, by pointer chasing"), "heading"), origin_})->setStretch(1, 1);
        origin_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        add({latency_});
        connect(cap_, &QComboBox::activated, this, [this] {
            models_.profiling.set_target({models_.profiling.target().architecture, cap_->currentData().toInt()});
        });
    }

private:
    QWidget* make_table() {
        const std::array<std::pair<QString, QString>, rules::Spaces + 1> spaces{
            {{tr("Global"), tr("All threads, until it is freed")},
             {tr("Shared"), tr("One block, while it runs")},
             {tr("Constant"), tr("All threads, read-only, for the program's life")},
             {tr("Local"), tr("One thread, while it runs")},
             {tr("Registers"), tr("One thread, while it runs")}}};
        auto* table = new QWidget;
        auto* grid = new QGridLayout(table);
        grid->setContentsMargins({});
        grid->setVerticalSpacing(4);
        int column = 0;
        for (const QString& heading : {QString(), tr("Scope and lifetime"), tr("This kernel keeps"), tr("Moved")}) {
            QLabel* label = column == 3 ? make_label(heading, "muted") : make_paragraph(heading, "muted");
            grid->addWidget(label, 0, column++);
        }
        for (std::size_t space = 0; space < spaces.size(); ++space) {
            kept_[space] = make_paragraph();
            moved_[space] = make_label();
            column = 0;
            for (QLabel* cell : {make_label(spaces[space].first, "heading"),
                                 make_paragraph(spaces[space].second, "muted"), kept_[space], moved_[space]}) {
                cell->setAlignment(Qt::AlignTop);
                grid->addWidget(cell, static_cast<int>(space) + 1, column++);
            }
        }
        grid->setColumnStretch(1, 6);
        grid->setColumnStretch(2, 5);
        return table;
    }

    void refresh() override {
        const Profile* profile = models_.profiling.profile();
        const int cap = models_.profiling.target().register_cap;
        if (cap_->findData(cap) < 0) cap_->addItem(QString::number(cap), cap);
        cap_->setCurrentIndex(cap_->findData(cap));
        for (std::size_t space = 0; space < kept_.size(); ++space) {
            kept_[space]->setText(profile != nullptr ? contents(space, *profile) : QString());
            moved_[space]->clear();
            if (profile == nullptr || !profile->traffic || space == registers_row) continue;
            const Cost cost = profile->traffic->total(static_cast<rules::MemorySpace>(space));
            if (cost.requests != 0)
                moved_[space]->setText(
                    wording::bytes(space == rules::GlobalSpace ? cost.moved_bytes() : cost.used_bytes));
        }
        // The assembler adds spills after the PTX that is traced, so their traffic cannot be counted.
        if (QLabel* local = moved_[rules::LocalSpace];
            profile != nullptr && profile->resources && profile->resources->spill_store_bytes != 0)
            local->setText(local->text().isEmpty() ? tr("spills") : tr("%1 + spills").arg(local->text()));
        show_spill(profile);
        const ExperimentResults* results = models_.measuring.results(Experiment::Latency);
        std::vector<BarChart::Bar> bars;
        for (const ExperimentResult& trial : results != nullptr ? *results : ExperimentResults())
            bars.push_back(
                {wording::name(trial.variant), trial.time.median, tr("%1 cycles").arg(qRound(trial.time.median))});
        latency_->chart().show_bars(std::move(bars));
        origin_->setText(results != nullptr                                  ? models_.measuring.origin()
                         : models_.measuring.is_running(Experiment::Latency) ? tr("Measuring…")
                                                                             : tr("Not measured"));
    }

    [[nodiscard]] QString contents(std::size_t space, const Profile& profile) const {
        const Outcome& outcome = *models_.profiling.outcome();
        if (space == registers_row)
            return profile.resources ? tr("%1 a thread").arg(profile.resources->registers) : QString();
        if (space == rules::LocalSpace) {
            if (!profile.resources || profile.resources->stack_bytes == 0)
                return profile.resources ? tr("Nothing") : QString();
            return (profile.resources->spill_store_bytes != 0 ? tr("%1 a thread, with spills") : tr("%1 a thread"))
                .arg(wording::bytes(profile.resources->stack_bytes));
        }
        QStringList names;
        std::uint64_t bytes = space == rules::SharedSpace ? outcome.scenario.launch.shared_bytes : 0;
        if (space == rules::GlobalSpace) {
            for (const Buffer& buffer : outcome.arguments.buffers) {
                names << wording::text(buffer.name);
                bytes += buffer.data->size();
            }
        }
        for (const auto* variables : {&outcome.kernel->optimised->globals, &outcome.kernel->optimised->shared}) {
            for (const KernelVariable& variable : *variables) {
                if (space_of(variable.memory) != space || is_of_library(variable.name)) continue;
                // Variables whose names start with `$` are string literals, which the compiler named.
                names << (variable.name.starts_with('$') ? tr("text") : wording::text(variable.name));
                bytes += variable.memory == MemoryKind::DynamicShared ? 0 : variable.bytes;
            }
        }
        names.removeDuplicates();
        return names.isEmpty() ? tr("Nothing")
                               : tr("%1: %2").arg(names.join(QStringLiteral(", ")), wording::bytes(bytes));
    }

    void show_spill(const Profile* profile) {
        const std::optional<KernelResources> resources = profile != nullptr ? profile->resources : std::nullopt;
        const bool is_capped = profile != nullptr && profile->target.register_cap != 0;
        if (!resources)
            spill_->setText(profile != nullptr
                                ? tr("The CUDA Toolkit cannot assemble this kernel for that compute capability.")
                                : why_no_profile(models_.run));
        else if (resources->spill_store_bytes != 0)
            spill_->setText(tr("With %1 registers, each thread's code spills %2 to local memory, and loads %3 back.")
                                .arg(QString::number(resources->registers),
                                     wording::bytes(resources->spill_store_bytes),
                                     wording::bytes(resources->spill_load_bytes)));
        else if (static_cast<int>(resources->registers) <= fewest_registers && !is_capped)
            spill_->setText(tr("Nothing spills, and this kernel's %1 registers fit under every cap. To see spills, try "
                               "the example “48 values in registers”.")
                                .arg(resources->registers));
        else
            spill_->setText(tr("Nothing spills: %1 registers hold all that a thread needs.").arg(resources->registers));
        set_role(spill_, resources && resources->spill_store_bytes != 0 ? "hint" : "");
        const Times& times = models_.measuring.times();
        std::vector<BarChart::Bar> bars;
        if (const std::optional<Measurement>& capped = models_.profiling.capped_time();
            is_capped && capped && times.is_current && models_.profiling.is_current()) {
            const Measurement& free = times.latest->kernel;
            bars = {{tr("No cap"), free.median, wording::duration(free.median), &Colours::compute},
                    {tr("Capped at %1").arg(profile->target.register_cap), capped->median,
                     wording::duration(capped->median) + QStringLiteral(", ") +
                         (is_tie(free, *capped) ? tr("a tie") : wording::ratio(capped->median / free.median)),
                     &Colours::compute}};
        }
        cost_->chart().show_bars(std::move(bars));
    }

    SpacesPageModels models_;
    std::array<QLabel*, rules::Spaces + 1> kept_{}, moved_{};
    QComboBox* cap_ = new QComboBox;
    QLabel *spill_ = make_paragraph(), *origin_ = make_paragraph({}, "muted");
    ChartWidget<BarChart>*cost_ = new ChartWidget<BarChart>(tr("Cost of the cap")),
    *latency_ = new ChartWidget<BarChart>(tr("Latency"));
};

}  // namespace

QWidget* make_spaces_page(const SpacesPageModels& models) { return new SpacesPage(models); }

}  // namespace gridlens::ui
