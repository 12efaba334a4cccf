#pragma once

#include <QWidget>

class QCheckBox;
class QComboBox;

namespace gridlens::ui {

class CodeView;
class Workspace;

/// Holds the editor. Around a bare formula it shows the kernel that wraps it, and the choices in that.
class FormulaFrame : public QWidget {
    Q_OBJECT

public:
    FormulaFrame(Workspace& workspace, QWidget* editor, QWidget* parent = nullptr);

private:
    void refresh();
    void take_choices();

    Workspace& workspace_;
    CodeView *head_, *tail_;
    QWidget* choices_;
    QCheckBox* guard_;
    QComboBox *index_, *form_;
};

}  // namespace gridlens::ui
