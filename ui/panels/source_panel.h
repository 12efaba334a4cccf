#pragma once

#include <QWidget>

class QLineEdit;

namespace gridlens::ui {

class CodeEditor;
class Workspace;

/// The editor, with the lines of errors, of findings and of the selection marked.
class SourcePanel : public QWidget {
    Q_OBJECT

public:
    explicit SourcePanel(Workspace& workspace, QWidget* parent = nullptr);

    void start_finding();
    void undo();
    /// Goes on where the panel of a window that is being replaced leaves off.
    void take_over(SourcePanel& old);

protected:
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void show_source();
    void show_kernel();
    void follow_draft();
    void take_edit();
    void mark_lines();
    void show_notes();
    void find(bool backwards);

    Workspace& workspace_;
    CodeEditor* code_;
    QLineEdit* search_;
    QString shown_;  ///< What the editor held when it last agreed with the draft.
    bool is_following_ = false;
};

}  // namespace gridlens::ui
