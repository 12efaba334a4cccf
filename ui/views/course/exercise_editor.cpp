#include "ui/views/course/exercise_editor.h"

#include <QDoubleSpinBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QScreen>

#include "ui/course/exercise_checks.h"
#include "ui/files/scenario_file.h"
#include "ui/files/whole_file.h"
#include "ui/paint/default_picture.h"
#include "ui/session/progress.h"
#include "ui/views/course/case_table.h"
#include "ui/views/course/language_choice.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/code_editor.h"
#include "ui/widgets/dialogs.h"
#include "ui/wording/errors.h"

namespace gridlens::ui {
namespace {

QString words_of(const course::LocalizedText& words, const std::string& language) {
    return words.contains(language) ? QString::fromStdString(words.at(language)) : QString();
}

void set_words_of(course::LocalizedText& words, const std::string& language, const QString& text) {
    words[language] = text.trimmed().toStdString();
    if (words[language].empty()) words.erase(language);
}

QWidget* captioned(const QString& caption, QWidget* field) {
    field->setAccessibleName(caption);
    QWidget* box = boxed("", QBoxLayout::TopToBottom, {make_paragraph(caption, "muted"), field}, 2);
    static_cast<QBoxLayout*>(box->layout())->setStretch(1, 1);
    return box;
}

}  // namespace

course::Exercise ExerciseEditor::draft_from(Scenario scenario) {
    course::Exercise exercise{scenario, {}, {}, {}, {scenario.source.text, course::usual_cases(scenario)}};
    exercise.start.reference.reset();
    // A grid that happens to fit this size must grow with the cases' sizes.
    if (scenario.grid_formula[0].empty() && !scenario.sizes[0].empty() &&
        scenario.fitted_grid() == scenario.launch.grid)
        exercise.start.fit_grid();
    return exercise;
}

ExerciseEditor::ExerciseEditor(course::Exercise exercise, QString path, QWidget* window)
    : QDialog(window),
      exercise_(std::move(exercise)),
      path_(std::move(path)),
      language_(new LanguageChoice),
      title_(new QLineEdit),
      task_(new QPlainTextEdit),
      hints_(new QPlainTextEdit),
      start_(new CodeEditor),
      solution_(new CodeEditor),
      cases_(new CaseTable(exercise_.start, exercise_.goal.cases)),
      traffic_(new QDoubleSpinBox),
      tolerance_(new QDoubleSpinBox),
      status_(make_paragraph()) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Edit the exercise"));
    setObjectName("exercise editor");
    status_->setObjectName("exercise status");
    QPushButton* store = make_tool(tr("Check and save"), "fix");
    QPushButton* handout = make_tool(tr("Save a handout…"));
    QPushButton* close = make_tool(tr("Close"));
    handout->setToolTip(tr("A copy for students, in which the solution is compiled"));
    connect(store, &QPushButton::clicked, this, [this] { path_.isEmpty() ? ask_and_save(false) : save(path_, false); });
    connect(handout, &QPushButton::clicked, this, [this] { ask_and_save(true); });
    connect(close, &QPushButton::clicked, this, &ExerciseEditor::reject);
    buttons_ = boxed("", QBoxLayout::LeftToRight, {store, handout}, 6);
    QWidget* upper = boxed("", QBoxLayout::LeftToRight, {make_words(), make_limits()}, 14);
    static_cast<QBoxLayout*>(upper->layout())->setStretch(0, 3);
    static_cast<QBoxLayout*>(upper->layout())->setStretch(1, 2);
    QWidget* bottom = boxed("", QBoxLayout::LeftToRight, {status_, buttons_, close}, 6);
    static_cast<QBoxLayout*>(bottom->layout())->setStretch(0, 1);
    auto* column = new QVBoxLayout(this);
    column->addWidget(upper, 4);
    column->addWidget(make_code(), 5);
    column->addWidget(bottom);
    resize(QSize(em(window, 76), em(window, 48)).boundedTo(screen()->availableSize() - QSize(24, 60)));
    saved_ = edited();
    tell(tr("The block, the grid and the data are those that the window had when the exercise was made."), "muted");
}

QWidget* ExerciseEditor::make_words() {
    title_->setAccessibleName(tr("Title"));
    QWidget* heading = boxed("", QBoxLayout::LeftToRight, {make_label(tr("Title"), "muted"), title_, language_}, 6);
    connect(language_, &SegmentedControl::chosen, this, &ExerciseEditor::show_words);
    connect(title_, &QLineEdit::textEdited, this, &ExerciseEditor::store_words);
    for (QPlainTextEdit* field : {task_, hints_}) {
        field->setTabChangesFocus(true);
        connect(field, &QPlainTextEdit::textChanged, this, &ExerciseEditor::store_words);
    }
    show_words();
    return boxed("", QBoxLayout::TopToBottom,
                 {heading, captioned(tr("Task"), task_), captioned(tr("Hints, one per line"), hints_)}, 4);
}

QWidget* ExerciseEditor::make_limits() {
    traffic_->setRange(0, 1000);
    traffic_->setSingleStep(0.25);
    traffic_->setSpecialValueText(tr("No limit"));
    traffic_->setSuffix(tr(" × the solution's"));
    traffic_->setValue(exercise_.goal.traffic_limit);
    tolerance_->setDecimals(8);
    tolerance_->setRange(0, 1e6);
    tolerance_->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    tolerance_->setValue(exercise_.goal.tolerance);
    auto* limits = new QWidget;
    auto* form = new QFormLayout(limits);
    form->setContentsMargins({});
    for (const auto& [name, field] :
         {std::pair(tr("Memory traffic"), traffic_), std::pair(tr("Tolerance"), tolerance_)}) {
        field->setAccessibleName(name);
        form->addRow(make_label(name, "muted"), field);
    }
    return boxed("", QBoxLayout::TopToBottom, {captioned(tr("Test cases, from small to large"), cases_), limits}, 6);
}

QWidget* ExerciseEditor::make_code() {
    start_->setPlainText(QString::fromStdString(exercise_.start.source.text));
    solution_->setPlainText(QString::fromStdString(exercise_.goal.solution));
    for (QPlainTextEdit* code : {start_, solution_}) code->setProperty("boxed", true);
    return boxed("", QBoxLayout::LeftToRight,
                 {captioned(tr("Starting code: remove or break what students should write"), start_),
                  captioned(tr("Solution"), solution_)},
                 14);
}

void ExerciseEditor::show_words() {
    const auto hints_in = [&](const std::string& language) {
        QStringList lines;
        for (const course::LocalizedText& hint : exercise_.hints) lines << words_of(hint, language).replace('\n', ' ');
        while (!lines.isEmpty() && lines.back().isEmpty()) lines.removeLast();
        return lines.join('\n');
    };
    const QSignalBlocker quiet_task(task_);
    const QSignalBlocker quiet_hints(hints_);
    title_->setText(words_of(exercise_.title, language_->language()));
    task_->setPlainText(words_of(exercise_.task, language_->language()));
    hints_->setPlainText(hints_in(language_->language()));
    // The other language's words stand in an empty field, to be translated.
    title_->setPlaceholderText(words_of(exercise_.title, language_->other_language()));
    task_->setPlaceholderText(words_of(exercise_.task, language_->other_language()));
    hints_->setPlaceholderText(hints_in(language_->other_language()));
}

void ExerciseEditor::store_words() {
    const std::string language = language_->language();
    set_words_of(exercise_.title, language, title_->text());
    set_words_of(exercise_.task, language, task_->toPlainText());
    const QStringList lines = hints_->toPlainText().split('\n');
    exercise_.hints.resize(std::max<std::size_t>(exercise_.hints.size(), lines.size()));
    for (qsizetype index = 0; course::LocalizedText & hint : exercise_.hints)
        set_words_of(hint, language, lines.value(index++));
}

course::Exercise ExerciseEditor::edited() const {
    course::Exercise exercise = exercise_;
    std::erase(exercise.hints, course::LocalizedText());
    exercise.start.source.text = start_->toPlainText().toStdString();
    exercise.goal = {solution_->toPlainText().toStdString(), cases_->cases(), traffic_->value(), tolerance_->value()};
    return exercise;
}

void ExerciseEditor::tell(const QString& text, const char* role) {
    status_->setText(text);
    set_role(status_, role);
}

void ExerciseEditor::ask_and_save(bool is_handout) {
    const QString stem =
        path_.isEmpty() ? QStringLiteral("exercise") : path_.chopped(QFileInfo(path_).suffix().size() + 1);
    const QString path =
        ask_where_to_save(this, is_handout ? tr("Save a handout") : tr("Save the exercise"),
                          stem + (is_handout ? "-handout.gridlens" : ".gridlens"), {tr("An exercise (*.gridlens)")});
    if (!path.isEmpty()) save(path, is_handout);
}

void ExerciseEditor::save(const QString& path, bool is_handout) {
    buttons_->setEnabled(false);
    tell(tr("Checking the solution and the starting code…"), "muted");
    checks_.submit(
        JobKind::Judge, [this, path, is_handout, own_path = path_, exercise = edited()](const std::stop_token& stop) {
            std::optional<Error> failure;
            try {
                if (!files::is_scenario_file(path)) throw Error(ErrorKind::NotForCourses, {path.toStdString()});
                // A handout must not take the place of the only file that has the solution.
                if (is_handout && !own_path.isEmpty()) files::refuse_to_replace({own_path}, {path});
                if (!is_handout) course::require_sound(exercise, draw_default_picture, stop);
                course::write_exercise(
                    is_handout ? course::make_handout(exercise, draw_default_picture, stop) : exercise, path);
            } catch (const Cancelled&) {
                return;
            } catch (const std::exception&) {
                failure = current_error();
            }
            QMetaObject::invokeMethod(
                this,
                [=, this] {
                    buttons_->setEnabled(true);
                    if (failure) return tell(tr("Not saved. %1").arg(wording::describe(*failure).left(500)), "error");
                    if (is_handout)
                        return tell(tr("Saved the handout %1. Keep the full exercise for yourself.")
                                        .arg(QFileInfo(path).fileName()),
                                    "good");
                    saved_ = exercise;
                    progress::note_own_path(path_ = path);
                    tell(tr("Saved %1. The solution passes every case, and the starting code does not.")
                             .arg(QFileInfo(path).fileName()),
                         "good");
                },
                Qt::QueuedConnection);
        });
}

void ExerciseEditor::reject() {
    if (edited() == saved_ ||
        QMessageBox::question(this, tr("Unsaved exercise"), tr("Close without saving the exercise?"),
                              QMessageBox::Discard | QMessageBox::Cancel) == QMessageBox::Discard)
        QDialog::reject();
}

}  // namespace gridlens::ui
