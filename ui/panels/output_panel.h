#pragma once

#include <QWidget>

class QPlainTextEdit;

namespace gridlens::ui {

class Workspace;

/// What the kernel printed. It is hidden while there is nothing.
class OutputPanel : public QWidget {
    Q_OBJECT

public:
    explicit OutputPanel(Workspace& workspace, QWidget* parent = nullptr);

private:
    void refresh();

    Workspace& workspace_;
    QPlainTextEdit* text_;
};

}  // namespace gridlens::ui
