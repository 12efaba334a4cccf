#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace gridlens::ui {

class StepView;
class Workspace;

/// The selected thread's index arithmetic and its accesses in order, or the guard that stopped it.
class StoryPanel : public QWidget {
    Q_OBJECT

public:
    explicit StoryPanel(Workspace& workspace, QWidget* parent = nullptr);

    /// It hides while something other than the selection is pointed at.
    void refresh(bool is_wanted);

private:
    void show_guard();

    Workspace& workspace_;
    QLabel *summary_, *arithmetic_, *position_;
    QWidget* stepper_;
    QPushButton *back_, *forward_;
    StepView* steps_;
};

}  // namespace gridlens::ui
