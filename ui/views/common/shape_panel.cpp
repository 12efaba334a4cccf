#include "ui/views/common/shape_panel.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QPushButton>
#include <utility>

#include "gpu/run/block_shapes.h"
#include "ui/session/scenario_model.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/dim3_editor.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

QHBoxLayout* heading(const QString& title, QWidget* trailing) {
    auto* row = new QHBoxLayout;
    row->addWidget(make_label(title, "heading"));
    row->addStretch();
    row->addWidget(trailing);
    return row;
}

}  // namespace

ShapePanel::ShapePanel(ScenarioModel& scenario_model, QWidget* parent)
    : QWidget(parent),
      scenario_model_(scenario_model),
      block_(new Dim3Editor(QStringLiteral("blockDim"))),
      grid_(new Dim3Editor(QStringLiteral("gridDim"))),
      block_threads_(make_label()),
      fit_(new QCheckBox(tr("Fit the data"))),
      preset_grid_(new QGridLayout),
      more_(new QPushButton(tr("More shapes"))) {
    set_role(more_, "link");
    more_->setAccessibleName(more_->text());
    more_->setFocusPolicy(Qt::TabFocus);
    connect(more_, &QPushButton::clicked, this, &ShapePanel::show_all_shapes);
    fit_->setObjectName("fit");
    fit_->setToolTip(tr("Use just enough blocks to cover the data"));
    preset_grid_->setSpacing(4);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(5);
    column->addLayout(heading(tr("Block"), block_threads_));
    column->addWidget(block_);
    column->addLayout(preset_grid_);
    column->addWidget(more_, 0, Qt::AlignRight);
    column->addSpacing(4);
    column->addLayout(heading(tr("Grid"), fit_));
    column->addWidget(grid_);

    connect(block_, &Dim3Editor::edited, &scenario_model, &ScenarioModel::set_block);
    connect(grid_, &Dim3Editor::edited, &scenario_model, &ScenarioModel::set_grid);
    connect(fit_, &QCheckBox::clicked, &scenario_model, &ScenarioModel::set_grid_fits);
    connect(&scenario_model, &ScenarioModel::kernel_changed, this, &ShapePanel::offer_presets);
    connect(&scenario_model, &ScenarioModel::changed, this, &ShapePanel::refresh);
}

void ShapePanel::show_all_shapes() {
    shows_all_ = true;
    more_->hide();
    for (const auto& [shape, button] : presets_) button->show();
}

void ShapePanel::offer_presets() {
    for (const auto& [shape, button] : presets_) delete button;
    presets_.clear();
    const int rank = work_rank(scenario_model_.current());
    const int columns = rank == 3 ? 3 : 4;
    QWidget* previous = block_->findChildren<QSpinBox*>().back();
    for (const Dim3 shape : preset_shapes(rank)) {
        const QString name = wording::shape(shape).remove(' ');
        auto* button = new QPushButton(rank > 1 && shape.rank() == 1 ? name + QStringLiteral("×1") : name);
        const bool illegal = find_broken_limit({{}, shape}).has_value();
        set_role(button, illegal ? "illegal-preset" : "preset");
        button->setObjectName("preset " + wording::text(to_string(shape)));
        button->setToolTip(illegal ? tr("%1: more than CUDA allows").arg(wording::threads(shape.count()))
                                   : wording::threads(shape.count()));
        button->setCheckable(true);
        button->setFocusPolicy(Qt::TabFocus);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        const auto index = static_cast<int>(presets_.size());
        preset_grid_->addWidget(button, index / columns, index % columns);
        button->setVisible(shows_all_ || index < columns);
        setTabOrder(std::exchange(previous, button), button);
        presets_.emplace_back(shape, button);
        connect(button, &QPushButton::clicked, this, [this, shape] {
            scenario_model_.set_block(shape);
            refresh();
        });
    }
    for (int column = 0; column < 4; ++column) preset_grid_->setColumnStretch(column, column < columns ? 1 : 0);
    refresh();
}

void ShapePanel::refresh() {
    const Scenario& scenario = scenario_model_.current();
    block_->set_value(scenario.launch.block);
    grid_->set_value(scenario.launch.grid);
    fit_->setChecked(scenario.grid_fits);
    const QString threads = wording::threads(scenario.launch.block.count());
    block_threads_->setText(scenario.guesses.block ? tr("%1, guessed").arg(threads) : threads);
    set_role(block_threads_, find_broken_limit({{}, scenario.launch.block}) ? "error" : "muted");
    for (const auto& [shape, button] : presets_) button->setChecked(shape == scenario.launch.block);
}

}  // namespace gridlens::ui
