#pragma once

#include <QWidget>

class QLabel;
class QSpinBox;

namespace gridlens::ui {

class Debugger;
class SegmentedControl;
class Stepping;

/// The debugger's commands, the thread that it follows, and that thread's variables.
class DebuggerPanel : public QWidget {
    Q_OBJECT

public:
    DebuggerPanel(Stepping& stepping, Debugger& debugger, QWidget* parent = nullptr);

private:
    void refresh();

    Stepping& stepping_;
    Debugger& debugger_;
    SegmentedControl* follows_;
    QSpinBox* thread_;
    QLabel *place_, *message_;
};

}  // namespace gridlens::ui
