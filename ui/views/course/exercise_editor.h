#pragma once

#include <QDialog>

#include "ui/course/course_file.h"
#include "ui/session/job_queue.h"

class QDoubleSpinBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace gridlens::ui {

class CaseTable;
class LanguageChoice;

/// Edits an exercise's words, code, cases and limits. Saving first checks that the solution passes and that the
/// starting code does not.
class ExerciseEditor : public QDialog {
    Q_OBJECT

public:
    /// With an empty `path`, the first save asks for one.
    ExerciseEditor(course::Exercise exercise, QString path, QWidget* window);

    /// A new exercise whose solution is that scenario's kernel.
    static course::Exercise draft_from(Scenario scenario);

    void reject() override;

private:
    QWidget* make_words();
    QWidget* make_limits();
    QWidget* make_code();
    void show_words();
    void store_words();
    [[nodiscard]] course::Exercise edited() const;
    void save(const QString& path, bool is_handout);
    void ask_and_save(bool is_handout);
    void tell(const QString& text, const char* role);

    course::Exercise exercise_;  ///< It holds the words of both languages. The other fields are in the widgets.
    course::Exercise saved_;
    QString path_;
    LanguageChoice* language_;
    QLineEdit* title_;
    QPlainTextEdit *task_, *hints_, *start_, *solution_;
    CaseTable* cases_;
    QDoubleSpinBox *traffic_, *tolerance_;
    QLabel* status_;
    QWidget* buttons_ = nullptr;
    JobQueue checks_;  ///< Declared last, so that its thread ends before the other members go.
};

}  // namespace gridlens::ui
