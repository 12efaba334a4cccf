#pragma once

#include <QWidget>

class QLabel;

namespace gridlens::ui {

class SegmentedControl;
class TimingChart;
class Workspace;

/// What transfer and compute cost, or why that was not measured.
class TimingPanel : public QWidget {
    Q_OBJECT

public:
    explicit TimingPanel(Workspace& workspace, QWidget* parent = nullptr);

private:
    void refresh();

    Workspace& workspace_;
    QLabel* heading_;
    SegmentedControl* memory_;
    TimingChart* chart_;
    QLabel* sentence_;
};

}  // namespace gridlens::ui
