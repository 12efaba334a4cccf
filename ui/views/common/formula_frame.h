#pragma once

#include <QWidget>

class QCheckBox;
class QComboBox;

namespace gridlens::ui {

class CodeView;
class RunModel;
class ScenarioModel;

/// Holds the editor. For a bare index formula, it also shows the kernel that wraps the formula, and the options for
/// that kernel.
class FormulaFrame : public QWidget {
    Q_OBJECT

public:
    struct Models {
        ScenarioModel& scenario;
        RunModel& run;
    };

    FormulaFrame(const Models& models, QWidget* editor, QWidget* parent = nullptr);

private:
    void refresh();
    void take_choices();

    Models models_;
    CodeView *head_, *tail_;
    QWidget* choices_;
    QCheckBox* guard_;
    QComboBox *index_, *form_;
};

}  // namespace gridlens::ui
