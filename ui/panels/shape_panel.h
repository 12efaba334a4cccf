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
class Workspace;

/// Sets the block and the grid.
class ShapePanel : public QWidget {
    Q_OBJECT

public:
    explicit ShapePanel(Workspace& workspace, QWidget* parent = nullptr);

private:
    void offer_presets();
    void refresh();

    Workspace& workspace_;
    Dim3Editor *block_, *grid_;
    QLabel* block_threads_;
    QCheckBox* fit_;
    QGridLayout* preset_grid_;
    std::vector<std::pair<Dim3, QPushButton*>> presets_;
};

}  // namespace gridlens::ui
