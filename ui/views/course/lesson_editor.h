#pragma once

#include <QWidget>
#include <functional>

#include "ui/session/lesson_draft.h"

class QCheckBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QMenu;
class QPlainTextEdit;
class QPushButton;

namespace gridlens::ui {

class LanguageChoice;
struct Session;

/// The panel at the top of the window in which a lesson is edited. The rest of the window shows the chosen step, and is
/// where the author sets up the next.
class LessonEditor : public QWidget {
    Q_OBJECT

public:
    /// `may_leave` asks about unsaved edits to the kernel, before another step is put on the screen.
    LessonEditor(Session& session, std::function<bool()> may_leave, QWidget* parent = nullptr);

    /// Returns whether the lesson is on disk.
    bool save(bool asks_where = false);
    /// Asks what to do with unsaved changes, and closes the lesson. False if the user wants to go on editing.
    bool finish();

private:
    QWidget* make_heading();
    QWidget* make_step_list();
    QWidget* make_words();
    QWidget* make_recovery();
    void refresh();
    void list_steps();
    void offer_facts(QMenu& menu);

    Session& session_;
    LessonDraft& draft_;
    std::function<bool()> may_leave_;
    QWidget *editing_ = nullptr, *recovery_ = nullptr;
    LanguageChoice* language_;
    QLineEdit* title_;
    QListWidget* steps_;
    QLabel *state_, *aside_label_;
    QPlainTextEdit *text_, *aside_;
    QCheckBox* hides_results_;
    QPushButton *undo_ = nullptr, *redo_ = nullptr, *delete_ = nullptr;
    /// What `aside_` edits: the question, or for the last step what to remember.
    LessonDraft::Field aside_field_ = LessonDraft::Field::Question;
};

}  // namespace gridlens::ui
