#include "ui/panels/shape_panel.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QPushButton>
#include <utility>

#include "gpu/run/block_shapes.h"
#include "ui/panels/dim3_editor.h"
#include "ui/style/widgets.h"
#include "ui/wording/quantities.h"
#include "ui/workspace/workspace.h"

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

ShapePanel::ShapePanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      block_(new Dim3Editor(QStringLiteral("blockDim"))),
      grid_(new Dim3Editor(QStringLiteral("gridDim"))),
      block_threads_(make_label()),
      fit_(new QCheckBox(tr("Fit the data"))),
      preset_grid_(new QGridLayout) {
    fit_->setObjectName("fit");
    fit_->setToolTip(tr("Use just enough blocks to cover the data"));
    preset_grid_->setSpacing(4);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(5);
    column->addLayout(heading(tr("Block"), block_threads_));
    column->addWidget(block_);
    column->addLayout(preset_grid_);
    column->addSpacing(4);
    column->addLayout(heading(tr("Grid"), fit_));
    column->addWidget(grid_);

    connect(block_, &Dim3Editor::edited, &workspace, &Workspace::set_block);
    connect(grid_, &Dim3Editor::edited, &workspace, &Workspace::set_grid);
    connect(fit_, &QCheckBox::clicked, &workspace, &Workspace::set_grid_fits);
    connect(&workspace, &Workspace::kernel_changed, this, &ShapePanel::offer_presets);
    connect(&workspace, &Workspace::scenario_changed, this, &ShapePanel::refresh);
}

void ShapePanel::offer_presets() {
    for (const auto& [shape, button] : presets_) delete button;
    presets_.clear();
    const int rank = work_rank(workspace_.scenario());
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
        setTabOrder(std::exchange(previous, button), button);
        presets_.emplace_back(shape, button);
        connect(button, &QPushButton::clicked, this, [this, shape] {
            workspace_.set_block(shape);
            refresh();
        });
    }
    for (int column = 0; column < 4; ++column) preset_grid_->setColumnStretch(column, column < columns ? 1 : 0);
    refresh();
}

void ShapePanel::refresh() {
    const Scenario& scenario = workspace_.scenario();
    block_->set_value(scenario.launch.block);
    grid_->set_value(scenario.launch.grid);
    fit_->setChecked(scenario.grid_fits);
    const QString threads = wording::threads(scenario.launch.block.count());
    block_threads_->setText(scenario.guesses.block ? tr("%1, guessed").arg(threads) : threads);
    set_role(block_threads_, find_broken_limit({{}, scenario.launch.block}) ? "error" : "muted");
    for (const auto& [shape, button] : presets_) button->setChecked(shape == scenario.launch.block);
}

}  // namespace gridlens::ui
