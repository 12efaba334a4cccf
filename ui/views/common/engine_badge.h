#pragma once

#include <QPushButton>

namespace gridlens::ui {

class DisplayModel;
class RunModel;
class Worker;

/// Names the engine, and how its pictures reach the screen. A click explains why, and how to get a faster setup.
class EngineBadge : public QPushButton {
    Q_OBJECT

public:
    struct Models {
        Worker& worker;
        RunModel& run;
        DisplayModel& display;
    };

    explicit EngineBadge(const Models& models, QWidget* parent = nullptr);

private:
    void refresh();

    Models models_;
    QString explanation_;
};

}  // namespace gridlens::ui
