#pragma once

#include <QWidget>

class QLabel;

namespace gridlens::ui {

class SegmentedControl;
class TimingChart;
class Measuring;
class RunModel;
class ScenarioModel;
class Worker;

/// What transfer and compute cost, or why that was not measured.
class TimingPanel : public QWidget {
    Q_OBJECT

public:
    struct Models {
        Worker& worker;
        ScenarioModel& scenario;
        RunModel& run;
        Measuring& measuring;
    };

    explicit TimingPanel(const Models& models, QWidget* parent = nullptr);

private:
    void refresh();

    Models models_;
    QLabel* heading_;
    SegmentedControl* memory_;
    TimingChart* chart_;
    QLabel* sentence_;
};

}  // namespace gridlens::ui
