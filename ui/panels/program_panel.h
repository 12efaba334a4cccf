#pragma once

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;
class QTreeView;

namespace gridlens::ui {

class StepList;
class Workspace;

/// Offers to run a text that has a `main`, and then lists what it did.
class ProgramPanel : public QWidget {
    Q_OBJECT

public:
    explicit ProgramPanel(Workspace& workspace, QWidget* parent = nullptr);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void fit_columns();
    void ask_for_input();
    [[nodiscard]] QString status() const;

    Workspace& workspace_;
    QPushButton *run_, *input_;
    QLineEdit* arguments_;
    QLabel* status_;
    QTreeView* view_;
    StepList* steps_;
    bool is_refreshing_ = false;
};

}  // namespace gridlens::ui
