#include "ui/views/course/lesson_editor.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QPlainTextEdit>

#include "ui/session/facts.h"
#include "ui/session/session.h"
#include "ui/views/course/language_choice.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/dialogs.h"
#include "ui/wording/errors.h"

namespace gridlens::ui {

LessonEditor::LessonEditor(Session& session, std::function<bool()> may_leave, QWidget* parent)
    : QWidget(parent),
      session_(session),
      draft_(session.lesson_draft),
      may_leave_(std::move(may_leave)),
      language_(new LanguageChoice),
      title_(new QLineEdit),
      steps_(new QListWidget),
      state_(make_label({}, "muted")),
      aside_label_(make_label({}, "muted")),
      text_(new QPlainTextEdit),
      aside_(new QPlainTextEdit),
      hides_results_(new QCheckBox(tr("Hide the findings"))) {
    setObjectName("lesson editor");
    set_role(this, "course");
    setAttribute(Qt::WA_StyledBackground);
    QWidget* body = boxed("panel", QBoxLayout::LeftToRight, {make_step_list(), make_words()}, 12);
    static_cast<QBoxLayout*>(body->layout())->setStretch(1, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 4, 8, 8);
    column->addWidget(recovery_ = make_recovery());
    column->addWidget(editing_ = boxed("panel", QBoxLayout::TopToBottom, {make_heading(), body}, 4));
    connect(&draft_, &LessonDraft::changed, this, &LessonEditor::refresh);
    connect(&draft_.history(), &QUndoStack::indexChanged, this, &LessonEditor::refresh);
    connect(language_, &SegmentedControl::chosen, this, &LessonEditor::refresh);
    refresh();
}

QWidget* LessonEditor::make_recovery() {
    QPushButton* restore = make_tool(tr("Restore the lesson"), "fix");
    QPushButton* discard = make_tool(tr("Discard the lesson"));
    connect(restore, &QPushButton::clicked, this, [this] {
        if (may_leave_()) attempt(this, tr("Cannot open the file"), [this] { draft_.restore_abandoned(); });
    });
    connect(discard, &QPushButton::clicked, this, [this] { draft_.discard_abandoned(); });
    QWidget* row =
        boxed("panel", QBoxLayout::LeftToRight,
              {make_paragraph(tr("gridlens ended while a lesson was being edited, before it was saved."), "warning"),
               restore, discard},
              8);
    static_cast<QBoxLayout*>(row->layout())->setStretch(0, 1);
    return row;
}

QWidget* LessonEditor::make_heading() {
    title_->setAccessibleName(tr("Lesson title"));
    state_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    undo_ = make_tool(tr("Undo"));
    redo_ = make_tool(tr("Redo"));
    QPushButton* store = make_tool(tr("Save"), "fix");
    QPushButton* store_as = make_tool(tr("Save as…"));
    QPushButton* done = make_tool(tr("Done"));
    connect(title_, &QLineEdit::textEdited, this,
            [this](const QString& text) { draft_.set_words(LessonDraft::Field::Title, language_->language(), text); });
    connect(undo_, &QPushButton::clicked, &draft_.history(), &QUndoStack::undo);
    connect(redo_, &QPushButton::clicked, &draft_.history(), &QUndoStack::redo);
    connect(store, &QPushButton::clicked, this, [this] { save(); });
    connect(store_as, &QPushButton::clicked, this, [this] { save(true); });
    connect(done, &QPushButton::clicked, this, [this] { finish(); });
    QWidget* row =
        boxed("panel", QBoxLayout::LeftToRight, {title_, language_, state_, undo_, redo_, store, store_as, done}, 6);
    static_cast<QBoxLayout*>(row->layout())->setStretchFactor(title_, 3);
    static_cast<QBoxLayout*>(row->layout())->setStretchFactor(state_, 2);
    return row;
}

QWidget* LessonEditor::make_step_list() {
    steps_->setAccessibleName(tr("Steps of the lesson"));
    steps_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    steps_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QPushButton* add = make_tool(tr("Add this view"), "small-tool");
    QPushButton* update = make_tool(tr("Retake"), "small-tool");
    QPushButton* earlier = make_tool(QStringLiteral("▲"), "small-tool");
    QPushButton* later = make_tool(QStringLiteral("▼"), "small-tool");
    delete_ = make_tool(tr("Delete"), "small-tool");
    add->setToolTip(tr("Add a step that shows what the window below shows now"));
    update->setToolTip(tr("Give the chosen step what the window below shows now, and keep its words"));
    for (const auto& [button, name] :
         {std::pair(earlier, tr("Move the step earlier")), std::pair(later, tr("Move the step later"))}) {
        button->setAccessibleName(name);
        button->setToolTip(name);
    }
    connect(add, &QPushButton::clicked, this, [this] {
        draft_.add_step();
        text_->setFocus();
    });
    connect(update, &QPushButton::clicked, this, [this] { draft_.update_step(); });
    connect(earlier, &QPushButton::clicked, this, [this] { draft_.move_step(false); });
    connect(later, &QPushButton::clicked, this, [this] { draft_.move_step(true); });
    connect(delete_, &QPushButton::clicked, this, [this] {
        if (!may_leave_()) return;
        draft_.delete_step();
        draft_.choose_step(draft_.step());
    });
    // Queued, because the list is filled again when the step changes.
    connect(
        steps_, &QListWidget::currentRowChanged, this,
        [this](int row) { row >= 0 && may_leave_() ? draft_.choose_step(row) : refresh(); }, Qt::QueuedConnection);
    return boxed("panel", QBoxLayout::TopToBottom,
                 {steps_, boxed("panel", QBoxLayout::LeftToRight, {add, update, earlier, later, delete_}, 4)}, 4);
}

QWidget* LessonEditor::make_words() {
    text_->setAccessibleName(tr("Text of the step"));
    aside_->setAccessibleName(tr("Question or summary"));
    for (QPlainTextEdit* field : {text_, aside_}) {
        field->setTabChangesFocus(true);
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(field, &QPlainTextEdit::textChanged, this, [this, field] {
            draft_.set_words(field == text_ ? LessonDraft::Field::Text : aside_field_, language_->language(),
                             field->toPlainText());
        });
    }
    QLabel* advice = make_label(tr("Text. Write `code` and **new terms**."), "muted");
    advice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    aside_label_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QPushButton* facts = make_tool(tr("Insert a number") + QStringLiteral(" ▾"), "small-tool");
    auto* menu = new QMenu(facts);
    facts->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { offer_facts(*menu); });
    hides_results_->setObjectName("hide results");
    hides_results_->setToolTip(
        tr("Hide the findings and the output in this step, so that they do not give the answer away"));
    connect(hides_results_, &QCheckBox::clicked, &draft_, &LessonDraft::hide_results);
    auto* words = new QWidget;
    auto* grid = new QGridLayout(words);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(2);
    grid->addWidget(advice, 0, 0);
    grid->addWidget(facts, 0, 1);
    grid->addWidget(aside_label_, 0, 2);
    grid->addWidget(text_, 1, 0, 1, 2);
    grid->addWidget(hides_results_, 0, 3);
    grid->addWidget(aside_, 1, 2, 1, 2);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(2, 1);
    return words;
}

/// Lists the facts that have a value now. A lesson gets their values from the run, so they stay right when the student
/// changes it.
void LessonEditor::offer_facts(QMenu& menu) {
    menu.clear();
    QStringList names{"threads",         "blocks",  "idle",  "grid",      "block",       "selected:block",
                      "selected:thread", "sectors", "loads", "occupancy", "kernel_time", "program:output"};
    if (const Trace* trace = session_.run.trace(); trace != nullptr && !trace->buffers.empty())
        for (const char* name : {"written:", "untouched:", "loads:"})
            names << name + QString::fromStdString(trace->buffers[session_.view.current().buffer].buffer.name);
    for (const QString& name : names)
        if (const std::optional<QString> value = find_fact(session_, name))
            menu.addAction('{' + name + "}\t" + value->simplified().left(30), this, [this, name] {
                text_->insertPlainText('{' + name + '}');
                text_->setFocus();
            });
}

void LessonEditor::refresh() {
    const course::Lesson* lesson = draft_.lesson();
    recovery_->setVisible(lesson == nullptr && draft_.abandoned());
    editing_->setVisible(lesson != nullptr);
    setVisible(lesson != nullptr || draft_.abandoned());
    if (lesson == nullptr) return;
    const bool sums_up = draft_.step() + 1 == lesson->steps.size() && lesson->steps.back().question.empty();
    // While the author clears a field, it must not turn into another.
    if (!aside_->hasFocus()) aside_field_ = sums_up ? LessonDraft::Field::Summary : LessonDraft::Field::Question;
    aside_label_->setText(aside_field_ == LessonDraft::Field::Summary ? tr("What to remember from the lesson")
                                                                      : tr("Question, which the next step answers"));
    // The other language's words stand in an empty field, to be translated.
    for (const auto& [field, which] : {std::pair(text_, LessonDraft::Field::Text), std::pair(aside_, aside_field_)}) {
        const QSignalBlocker quiet(field);
        if (const QString words = draft_.words(which, language_->language()); words != field->toPlainText())
            field->setPlainText(words);
        field->setPlaceholderText(draft_.words(which, language_->other_language()));
        field->setFixedHeight(em(this, 7.4));
    }
    if (const QString title = draft_.words(LessonDraft::Field::Title, language_->language()); title != title_->text())
        title_->setText(title);
    const QString other_title = draft_.words(LessonDraft::Field::Title, language_->other_language());
    title_->setPlaceholderText(other_title.isEmpty() ? tr("Lesson title") : other_title);
    const bool has_no_backup = draft_.why_no_backup() && draft_.is_modified();
    state_->setText(has_no_backup                                     ? tr("Not saved, and no backup")
                    : draft_.is_modified() || draft_.path().isEmpty() ? tr("Not saved")
                                                                      : tr("Saved"));
    state_->setToolTip((has_no_backup ? wording::describe(*draft_.why_no_backup()) : draft_.path()).toHtmlEscaped());
    hides_results_->setChecked(lesson->steps[draft_.step()].lesson_view.hides_results);
    undo_->setEnabled(draft_.history().canUndo());
    redo_->setEnabled(draft_.history().canRedo());
    delete_->setEnabled(lesson->steps.size() > 1);
    list_steps();
}

void LessonEditor::list_steps() {
    const QSignalBlocker quiet(steps_);
    const std::vector<course::LessonStep>& steps = draft_.lesson()->steps;
    while (steps_->count() > std::ssize(steps)) delete steps_->takeItem(steps_->count() - 1);
    for (int row = 0; const course::LessonStep& step : steps) {
        if (row == steps_->count()) steps_->addItem(QString());
        const std::string& words =
            step.text.contains(language_->language()) ? step.text.at(language_->language()) : step.scenario.kernel;
        steps_->item(row)->setText(QStringLiteral("%1. %2").arg(QString::number(row + 1),
                                                                QString::fromStdString(words).simplified().left(80)));
        ++row;
    }
    steps_->setCurrentRow(static_cast<int>(draft_.step()));
}

bool LessonEditor::save(bool asks_where) {
    QString path = draft_.path();
    if (asks_where || path.isEmpty())
        path = ask_where_to_save(this, tr("Save the lesson"), path.isEmpty() ? QStringLiteral("lesson.gridlens") : path,
                                 {tr("A lesson (*.gridlens)")});
    return !path.isEmpty() && attempt(this, tr("Cannot save"), [&] { draft_.save(path); });
}

bool LessonEditor::finish() {
    if (draft_.is_modified()) {
        const auto answer = QMessageBox::question(this, tr("Unsaved lesson"), tr("Save the lesson first?"),
                                                  QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
        if (answer != QMessageBox::Discard && (answer != QMessageBox::Save || !save())) return false;
    }
    draft_.close();
    return true;
}

}  // namespace gridlens::ui
