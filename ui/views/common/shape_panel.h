#pragma once

#include <QWidget>
#include <vector>

#include "gpu/model/launch.h"

class QCheckBox;
class QGridLayout;
class QLabel;
class QPushButton;

namespace gridlens::ui {

class Dim3Editor;
class ScenarioModel;

/// Sets the block and the grid.
class ShapePanel : public QWidget {
    Q_OBJECT

public:
    explicit ShapePanel(ScenarioModel& scenario_model, QWidget* parent = nullptr);

    /// At first, only the first row of shapes is offered.
    void show_all_shapes();

private:
    void offer_presets();
    void refresh();

    ScenarioModel& scenario_model_;
    Dim3Editor *block_, *grid_;
    QLabel* block_threads_;
    QCheckBox* fit_;
    QGridLayout* preset_grid_;
    QPushButton* more_;
    bool shows_all_ = false;
    std::vector<std::pair<Dim3, QPushButton*>> presets_;
};

}  // namespace gridlens::ui
