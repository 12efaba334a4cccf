#pragma once

#include <QWidget>

class QPlainTextEdit;

namespace gridlens::ui {

class Workspace;

/// What was printed. It takes no room while there is nothing to show.
class OutputPanel : public QWidget {
    Q_OBJECT

public:
    enum Printer { OfKernel, OfProgram };

    OutputPanel(Workspace& workspace, Printer printer, QWidget* parent = nullptr);

private:
    void show_kernels();
    void show_programs();
    void set_text(const std::string& printed, const QString& command);

    Workspace& workspace_;
    QPlainTextEdit* text_;
};

}  // namespace gridlens::ui
