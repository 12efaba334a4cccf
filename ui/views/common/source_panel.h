#pragma once

#include <QWidget>

class QLineEdit;

namespace gridlens::ui {

class CodeEditor;
class Debugger;
class Document;
class Inspection;
class PresentationModel;
class Profiling;
class ProgramModel;
class ProjectModel;
class RunModel;
class ScenarioModel;
class SelectionModel;
class Stepping;
class ViewModel;

/// The editor, with the lines of errors, of findings and of the selection marked.
class SourcePanel : public QWidget {
    Q_OBJECT

public:
    struct Models {
        ScenarioModel& scenario;
        RunModel& run;
        SelectionModel& selection;
        ViewModel& view;
        PresentationModel& presentation;
        Inspection& inspection;
        Profiling& profiling;
        ProgramModel& program;
        Stepping& stepping;
        Debugger& debugger;
        Document& document;
        ProjectModel& project;
    };

    explicit SourcePanel(const Models& models, QWidget* parent = nullptr);

    void start_finding();
    void undo();
    /// The size at which all of the code shows.
    [[nodiscard]] QSize code_size() const;
    /// Continues from the state of `old`, the panel of a window that is being replaced.
    void take_over(SourcePanel& old);

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void show_source();
    void show_kernel();
    void follow_draft();
    void take_edit();
    void note_selected_lines();
    void mark_lines();
    void show_notes();
    void follow_view();
    void ask_for_condition(int line);
    /// Marks the lines of the step, and returns the one that was run last.
    int mark_step(std::map<int, QColor>& lines) const;
    void find(bool backwards);

    Models models_;
    CodeEditor* code_;
    QLineEdit* search_;
    QString shown_;  ///< What the editor held when it last agreed with the draft.
    bool is_following_ = false;
};

}  // namespace gridlens::ui
