#pragma once

#include <QWidget>

class QLabel;

namespace gridlens::ui {

class CodeView;
class Workspace;

/// The launch as CUDA source that can be copied, and what it adds up to.
class LaunchPanel : public QWidget {
    Q_OBJECT

public:
    explicit LaunchPanel(Workspace& workspace, QWidget* parent = nullptr);

protected:
    bool event(QEvent* event) override;

private:
    void refresh();

    Workspace& workspace_;
    CodeView* code_;
    QLabel* counts_;
};

}  // namespace gridlens::ui
