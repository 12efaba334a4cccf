#include <QComboBox>
#include <QCoreApplication>
#include <QHeaderView>
#include <QProgressBar>
#include <QTreeWidget>

#include "ui/paint/charts/heat_map.h"
#include "ui/session/measuring.h"
#include "ui/session/profiling.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/shape_table.h"
#include "ui/session/worker.h"
#include "ui/views/cost/page.h"
#include "ui/views/cost/pages.h"
#include "ui/widgets/chart_widget.h"
#include "ui/wording/costs.h"
#include "ui/wording/errors.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

enum Column { Pin, Block, Time, Rank, Blocks, Sectors, Wavefronts, Occupied, Idle, Findings, Columns };
enum class Heat { Time, Sectors, Occupancy };

class ShapesPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(ShapesPage)

public:
    explicit ShapesPage(const ShapesPageModels& models) : PageWidget("shapes page"), models_(models) {
        follow(models.shapes, &ShapeTable::changed);
        follow(models.run, &RunModel::outcome_changed);
        set_up_table();
        heat_->setAccessibleName(tr("Heat"));
        heat_->addItems({tr("Time, µs"), tr("Sectors a request"), tr("Occupancy, %")});
        heat_->setFocusPolicy(Qt::TabFocus);
        progress_->setAccessibleName(tr("Sweep progress"));
        progress_->setFormat(tr("%v of %m"));
        progress_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        beside_->setToolTip(tr("Keep the current shape on a second canvas, and then choose another to compare"));
        auto* clear = make_button(tr("Clear"));
        clear->setToolTip(tr("Remove all shapes except the pinned ones"));
        add_row({sweep_, beside_, clear, progress_, nullptr, heat_})->setStretchFactor(progress_, 100);
        add({map_, ranking_, table_});

        connect(sweep_, &QPushButton::clicked, this,
                [this] { models_.shapes.is_sweeping() ? models_.shapes.cancel_sweep() : models_.shapes.sweep(); });
        connect(clear, &QPushButton::clicked, this, [this] { models_.shapes.clear(); });
        connect(beside_, &QPushButton::clicked, this,
                [this] { models_.shapes.set_second_shape(models_.scenario.current().launch); });
        connect(heat_, &QComboBox::activated, this, [this] {
            is_heat_chosen_ = true;
            show_map();
        });
        map_->setCursor(Qt::PointingHandCursor);
        connect(map_, &ChartView::pressed, this, [this](QPointF point) {
            if (const auto launch = map_->chart().launch_at(point)) models_.shapes.load(*launch);
        });
    }

private:
    void set_up_table() {
        table_->setAccessibleName(tr("Shapes"));
        table_->setHeaderLabels({tr("Pin"),
                                 tr("Block"),
                                 tr("Time"),
                                 {},
                                 tr("Blocks"),
                                 tr("Sectors"),
                                 tr("Wavefronts"),
                                 tr("Occ."),
                                 tr("Idle"),
                                 tr("Findings")});
        table_->headerItem()->setToolTip(Pin, tr("A pinned shape runs again after each edit"));
        table_->headerItem()->setToolTip(Occupied, tr("Occupancy"));
        table_->headerItem()->setToolTip(Idle, tr("Idle threads"));
        for (const Column column : {Time, Blocks, Sectors, Wavefronts, Occupied, Idle})
            table_->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        table_->setRootIsDecorated(false);
        table_->setUniformRowHeights(true);
        table_->setFrameShape(QFrame::NoFrame);
        table_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
        table_->header()->setMinimumSectionSize(em(this));
        table_->header()->setSectionResizeMode(QHeaderView::Fixed);
        QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        policy.setVerticalStretch(1);
        table_->setSizePolicy(policy);
        table_->setMinimumHeight(em(this, 8));
        const auto load = [this](QTreeWidgetItem* item, int column) {
            if (column != Pin) models_.shapes.load(launches_[table_->indexOfTopLevelItem(item)]);
        };
        connect(table_, &QTreeWidget::itemClicked, this, load);
        connect(table_, &QTreeWidget::itemActivated, this, [load](QTreeWidgetItem* item) { load(item, Block); });
        connect(table_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
            models_.shapes.set_pinned(launches_[table_->indexOfTopLevelItem(item)].block,
                                      item->checkState(Pin) == Qt::Checked);
        });
    }

    void refresh() override {
        const std::vector<ShapeResult>& rows = models_.shapes.rows();
        sweep_->setText(models_.shapes.is_sweeping() ? tr("Cancel") : tr("Sweep"));
        sweep_->setEnabled(models_.run.outcome() != nullptr);
        beside_->setEnabled(models_.run.trace() != nullptr);
        progress_->setVisible(models_.shapes.is_sweeping());
        progress_->setMaximum(static_cast<int>(models_.shapes.progress().second));
        progress_->setValue(static_cast<int>(models_.shapes.progress().first));
        QStringList words;
        if (rows.size() < 2)
            words << tr("Each block shape that you try is listed here. Click Sweep to try all the sensible ones.");
        else if (find_fastest(rows) != nullptr)
            words << wording::describe_ranking(rows) << models_.measuring.origin() + '.';
        else if (!models_.shapes.is_sweeping() && !models_.worker.has_card())
            words << tr("There are no times without a GPU, so the shapes are ranked by memory traffic.");
        if (const int cap = models_.profiling.target().register_cap; cap != 0)
            words << tr("Registers are capped at %1.").arg(cap);
        if (models_.shapes.last_error()) words << wording::describe(*models_.shapes.last_error());
        tell(ranking_, words.join(' '));
        show_map();
        show_rows();
    }

    void show_map() {
        const ShapeResult* fastest = find_fastest(models_.shapes.rows());
        // Until the user chooses what the heat map shows, it shows the times if there are any.
        if (!is_heat_chosen_)
            heat_->setCurrentIndex(
                static_cast<int>(fastest != nullptr || models_.worker.has_card() ? Heat::Time : Heat::Sectors));
        std::vector<HeatMap::Cell> cells;
        for (const ShapeResult& row : models_.shapes.rows()) {
            HeatMap::Cell& cell =
                cells.emplace_back(HeatMap::Cell{row.launch,
                                                 {},
                                                 row.has_error() ? QStringLiteral("✕") : QStringLiteral("–"),
                                                 row.launch == models_.scenario.current().launch});
            const Cost global = row.total(rules::GlobalSpace);
            const auto heat = static_cast<Heat>(heat_->currentIndex());
            const double value = heat == Heat::Time      ? row.time.value_or(Measurement()).median
                                 : heat == Heat::Sectors ? global.per_request(global.transfers)
                                 : row.occupancy         ? 100 * row.occupancy->share()
                                                         : 0;
            if (value == 0 || row.has_error()) continue;
            cell.text =
                heat == Heat::Time && value < 99.95 ? QLocale().toString(value, 'f', 1) : wording::average(value);
            if (heat != Heat::Time || shape_rank_of(row, fastest) != ShapeRank::Unranked)
                cell.cost = heat == Heat::Occupancy ? 1 / value : value;
            cell.is_best = heat == Heat::Time && cell.cost && shape_rank_of(row, fastest) != ShapeRank::Slower;
        }
        map_->chart().show_cells(cells);
        map_->setVisible(cells.size() > 1);
    }

    void show_rows() {
        const QSignalBlocker silent(table_);
        const std::vector<ShapeResult>& rows = models_.shapes.rows();
        const ShapeResult* fastest = find_fastest(rows);
        while (static_cast<std::size_t>(table_->topLevelItemCount()) > rows.size()) delete table_->topLevelItem(0);
        launches_.clear();
        table_->clearSelection();
        for (const ShapeResult& row : rows) {
            QTreeWidgetItem* item = table_->topLevelItem(static_cast<int>(launches_.size()));
            if (item == nullptr) item = new QTreeWidgetItem(table_);
            launches_.push_back(row.launch);
            fill(*item, row, fastest);
            if (row.launch != models_.scenario.current().launch) continue;
            item->setSelected(true);
            if (std::exchange(scrolled_to_, row.launch) != row.launch)
                table_->scrollToItem(item,
                                     table_->underMouse() ? QTreeWidget::EnsureVisible : QTreeWidget::PositionAtCenter);
        }
        table_->setColumnHidden(Wavefronts, std::ranges::none_of(rows, [](const ShapeResult& row) {
                                    return row.total(rules::SharedSpace).requests != 0;
                                }));
        // The columns are sized once here, because an automatically sized header would resize again for every cell that
        // changes.
        for (int column = 0; column < Columns; ++column) table_->resizeColumnToContents(column);
    }

    void fill(QTreeWidgetItem& item, const ShapeResult& row, const ShapeResult* fastest) const {
        const QString none = QStringLiteral("–");
        const auto transfers = [&](rules::MemorySpace space) {
            return row.traffic ? wording::unsigned_number(row.total(space).transfers) : none;
        };
        const bool needs_grid = std::ranges::count(models_.shapes.rows(), row.launch.block,
                                                   [](const ShapeResult& each) { return each.launch.block; }) > 1;
        const QString block = wording::block_name(row.launch.block, models_.shapes.rows());
        const std::array<QString, Columns> texts{
            QString(),
            needs_grid ? tr("%1 in %2").arg(block, wording::shape(row.launch.grid).remove(' ')) : block,
            row.time ? wording::duration(row.time->median) : none,
            wording::standing(row, fastest),
            wording::unsigned_number(row.launch.grid.count()),
            transfers(rules::GlobalSpace),
            transfers(rules::SharedSpace),
            row.occupancy ? wording::percent(row.occupancy->share()) : none,
            wording::number(row.idle_threads),
            wording::finding_names(row).join(QStringLiteral(", "))};
        for (int column = 0; column < Columns; ++column) {
            item.setText(column, texts[column]);
            item.setData(column, Qt::TextAlignmentRole, table_->headerItem()->data(column, Qt::TextAlignmentRole));
        }
        item.setToolTip(Blocks, tr("Grid %1").arg(wording::shape(row.launch.grid)));
        item.setToolTip(Findings, texts[Findings]);
        item.setCheckState(Pin, models_.shapes.is_pinned(row.launch.block) ? Qt::Checked : Qt::Unchecked);
        item.setForeground(Findings, row.has_error() ? Colours::current().error : Colours::current().warning);
    }

    ShapesPageModels models_;
    QPushButton *sweep_ = make_button(tr("Sweep")), *beside_ = make_button(tr("Side by side"));
    QProgressBar* progress_ = new QProgressBar;
    QComboBox* heat_ = new QComboBox;
    ChartWidget<HeatMap>* map_ = new ChartWidget<HeatMap>(tr("Heat map"));
    QLabel* ranking_ = make_paragraph();
    QTreeWidget* table_ = new QTreeWidget;
    std::vector<Launch> launches_;  ///< By row.
    Launch scrolled_to_;
    bool is_heat_chosen_ = false;
};

}  // namespace

QWidget* make_shapes_page(const ShapesPageModels& models) { return new ShapesPage(models); }

}  // namespace gridlens::ui
