#pragma once

#include <QWidget>

class QPlainTextEdit;

namespace gridlens::ui {

class ProgramModel;
class RunModel;

/// What was printed. It takes no room while there is nothing to show.
class OutputPanel : public QWidget {
    Q_OBJECT

public:
    struct Models {
        RunModel& run;
        ProgramModel& program;
    };

    enum Printer { OfKernel, OfProgram };

    OutputPanel(const Models& models, Printer printer, QWidget* parent = nullptr);

private:
    void show_kernels();
    void show_programs();
    void set_text(const std::string& printed, const QString& command);

    Models models_;
    QPlainTextEdit* text_;
};

}  // namespace gridlens::ui
