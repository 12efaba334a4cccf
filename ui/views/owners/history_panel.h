#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace gridlens::ui {

class AccessStrip;
class Inspection;
class RunModel;
class SelectionModel;

/// The selected thread's index arithmetic and its accesses in order, or the guard that stopped it.
class HistoryPanel : public QWidget {
    Q_OBJECT

public:
    struct Models {
        RunModel& run;
        SelectionModel& selection;
        Inspection& inspection;
    };

    explicit HistoryPanel(const Models& models, QWidget* parent = nullptr);

    /// The panel hides while the pointer is on something other than the selection.
    void refresh(bool is_wanted);

private:
    void show_guard();

    Models models_;
    QLabel *summary_, *arithmetic_, *position_;
    QWidget* stepper_;
    QPushButton *back_, *forward_;
    AccessStrip* steps_;
};

}  // namespace gridlens::ui
