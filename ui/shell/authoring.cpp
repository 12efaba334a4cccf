#include "ui/shell/authoring.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include "gpu/diagnosis/awkward.h"
#include "ui/style/code_editor.h"
#include "ui/style/widgets.h"
#include "ui/wording/errors.h"
#include "ui/wording/quantities.h"
#include "ui/workspace/sights.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

/// Fields above a file's name, and a Save that tells its own errors.
class Form : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(Form)

public:
    Form(const QString& title, const QString& advice, QWidget* window) : QDialog(window), rows_(new QFormLayout(this)) {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(title);
        setMinimumWidth(em(this, 48));
        rows_->addRow(make_paragraph(advice, "muted"));
    }

    template <class Field>
    Field* add(const QString& label) {
        auto* field = new Field;
        field->setAccessibleName(label);
        if constexpr (std::is_same_v<Field, QPlainTextEdit>) {
            field->setTabChangesFocus(true);
            field->setMaximumHeight(em(this, 6));
        }
        rows_->addRow(label, field);
        return field;
    }

    /// `path` keeps the file's name for the next time.
    void finish(QString& path, std::function<void(const QString&)> save) {
        auto* file = add<QLineEdit>(tr("File"));
        file->setText(path);
        QLabel* trouble = make_paragraph({}, "error");
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
        rows_->addRow(trouble);
        rows_->addRow(buttons);
        connect(buttons->addButton(tr("Choose the file…"), QDialogButtonBox::ActionRole), &QPushButton::clicked, this,
                [this, file] {
                    const QString chosen =
                        QFileDialog::getSaveFileName(this, {}, file->text(), QStringLiteral("*.gridlens"), nullptr,
                                                     QFileDialog::DontConfirmOverwrite);
                    if (!chosen.isEmpty()) file->setText(chosen);
                });
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons, &QDialogButtonBox::accepted, this, [this, file, trouble, &path, save = std::move(save)] {
            try {
                const QString suffix = QStringLiteral(".gridlens");
                path = file->text().endsWith(suffix) ? file->text() : file->text() + suffix;
                save(path);
                accept();
            } catch (const std::exception&) {
                trouble->setText(wording::describe(current_error()));
            }
        });
        open();
    }

private:
    QFormLayout* rows_;
};

files::Words words(const QString& text) {
    return text.trimmed().isEmpty() ? files::Words()
                                    : files::Words{{wording::language(), text.trimmed().toStdString()}};
}

[[noreturn]] void refuse_to_replace(const QString& path) {
    throw Error(Problem::FileUnwritable, {path.toStdString(), Form::tr("it would replace another file").toStdString()});
}

Scenario as_edited(const Workspace& workspace) {
    Scenario scenario = workspace.scenario();
    scenario.source = workspace.draft();
    scenario.guesses = {};
    return scenario;
}

std::vector<std::map<std::string, std::string>> cases_for(const Scenario& scenario) {
    std::vector<std::map<std::string, std::string>> cases;
    for (const Dim3 size : scenario.sizes[0].empty() ? std::vector<Dim3>() : awkward_sizes(scenario)) {
        cases.emplace_back();
        for (int axis = 0; axis < 3 && !scenario.sizes[axis].empty(); ++axis)
            cases.back()[scenario.sizes[axis]] = std::to_string(size[axis]);
    }
    cases.emplace_back();
    return cases;
}

}  // namespace

void add_lesson_step(Workspace& workspace, QWidget* window) {
    static QString last_path = QDir::home().filePath(QStringLiteral("lesson.gridlens"));
    auto* form =
        new Form(Form::tr("Add this view to a lesson"),
                 Form::tr("The kernel, its launch and the view become the lesson's last step. Write {threads}, "
                          "{blocks} or {idle} for numbers from the run. The next step answers the question."),
                 window);
    auto* title = form->add<QLineEdit>(Form::tr("Title, for a new lesson"));
    auto* text = form->add<QPlainTextEdit>(Form::tr("Text"));
    auto* question = form->add<QLineEdit>(Form::tr("Question"));
    form->finish(
        last_path, [=, scenario = as_edited(workspace), sight = current_sight(workspace)](const QString& path) {
            files::Lesson lesson{words(title->text().isEmpty() ? QFileInfo(path).baseName() : title->text()), {}};
            if (QFile::exists(path)) {
                auto found = files::read_any(path);
                if (!std::holds_alternative<files::Lesson>(found)) refuse_to_replace(path);
                lesson = std::get<files::Lesson>(std::move(found));
            }
            lesson.steps.push_back({scenario, sight, words(text->toPlainText()), words(question->text())});
            files::write_lesson(lesson, path);
        });
}

void make_exercise(Workspace& workspace, QWidget* window) {
    static QString last_path = QDir::home().filePath(QStringLiteral("exercise.gridlens"));
    auto* form = new Form(Form::tr("Make an exercise of this kernel"),
                          Form::tr("The open kernel is the solution. Answers are judged on awkward sizes and on the "
                                   "open one. Below, take out or break what students should write."),
                          window);
    auto* title = form->add<QLineEdit>(Form::tr("Title"));
    auto* task = form->add<QPlainTextEdit>(Form::tr("Task"));
    auto* hints = form->add<QPlainTextEdit>(Form::tr("Hints, one a line"));
    auto* start = form->add<CodeEditor>(Form::tr("Starting code"));
    auto* limits_traffic = form->add<QCheckBox>(Form::tr("Limit the traffic"));
    limits_traffic->setText(Form::tr("At most a quarter more than the solution's"));
    start->setPlainText(wording::text(workspace.draft().text));
    form->finish(last_path, [=, scenario = as_edited(workspace)](const QString& path) {
        if (QFile::exists(path)) refuse_to_replace(path);
        files::Exercise exercise{scenario,
                                 words(title->text().isEmpty() ? QFileInfo(path).baseName() : title->text()),
                                 words(task->toPlainText()),
                                 {},
                                 {scenario.source.text, cases_for(scenario), limits_traffic->isChecked() ? 1.25 : 0}};
        exercise.start.source.text = start->toPlainText().toStdString();
        if (exercise.start.grid_formula[0].empty() && !scenario.sizes[0].empty() &&
            scenario.fitted_grid() == scenario.launch.grid)
            exercise.start.fit_grid();
        for (const QString& hint : hints->toPlainText().split('\n', Qt::SkipEmptyParts))
            exercise.hints.push_back(words(hint));
        files::write_exercise(exercise, path);
    });
}

}  // namespace gridlens::ui
