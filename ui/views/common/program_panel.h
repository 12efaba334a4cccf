#pragma once

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;
class QTreeView;

namespace gridlens::ui {

class CallList;
class ProgramModel;

/// Offers to run a text that has a `main`, and then lists what it did.
class ProgramPanel : public QWidget {
    Q_OBJECT

public:
    explicit ProgramPanel(ProgramModel& program, QWidget* parent = nullptr);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void fold_library_launches();
    void fit_columns();
    void ask_for_input();
    [[nodiscard]] QString status() const;

    ProgramModel& program_;
    QPushButton *run_, *input_;
    QLineEdit* arguments_;
    QLabel* status_;
    QTreeView* view_;
    CallList* steps_;
    bool is_refreshing_ = false;
};

}  // namespace gridlens::ui
