#include "ui/views/course/grade_panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QProgressBar>
#include <QTreeWidget>
#include <numeric>

#include "ui/export/exporting.h"
#include "ui/files/text_encoding.h"
#include "ui/files/whole_file.h"
#include "ui/paint/colours.h"
#include "ui/paint/default_picture.h"
#include "ui/session/course.h"
#include "ui/session/progress.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/dialogs.h"
#include "ui/wording/errors.h"
#include "ui/wording/verdicts.h"

namespace gridlens::ui {

GradePanel::GradePanel(Course& course, std::function<bool()> may_leave, QWidget* window)
    : QDockWidget(tr("Grade a class"), window),
      course_(course),
      may_leave_(std::move(may_leave)),
      exercises_(new QComboBox),
      encodings_(new QComboBox),
      progress_(new QProgressBar),
      summary_(make_paragraph()),
      groups_(new QCheckBox(tr("Group answers that fail alike"))),
      table_(new QTreeWidget) {
    setObjectName("grades");
    summary_->setObjectName("grade summary");
    summary_->setText(
        tr("Choose the exercise, and then what the class has handed in. Only the kernels run, never the students' host "
           "code."));
    progress_->hide();
    QWidget* contents =
        boxed("panel", QBoxLayout::TopToBottom, {make_choices(), progress_, summary_, results_ = make_results()}, 6);
    contents->setAttribute(Qt::WA_StyledBackground);
    contents->layout()->setContentsMargins(10, 6, 10, 8);
    static_cast<QBoxLayout*>(contents->layout())->setStretchFactor(results_, 100);
    static_cast<QBoxLayout*>(contents->layout())->addStretch(1);
    results_->hide();
    setWidget(contents);
}

QWidget* GradePanel::make_choices() {
    exercises_->setAccessibleName(tr("Exercise to grade"));
    exercises_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    encodings_->setAccessibleName(tr("Encoding of the answers"));
    encodings_->setToolTip(tr("If the comments in an answer look wrong, choose its encoding and grade again"));
    for (const char* name : files::offered_encodings) encodings_->addItem(name);
    encodings_->setCurrentText(QStringLiteral("UTF-8"));
    QPushButton* folder = make_tool(tr("A folder…"), "fix");
    QPushButton* zip = make_tool(tr("Zip files…"), "fix");
    connect(exercises_, &QComboBox::activated, this, [this] {
        if (exercises_->currentData().isNull()) choose_exercise_file();
    });
    connect(folder, &QPushButton::clicked, this, [this] {
        if (const QString path = ask_for_folder(this, tr("The folder with the answers")); !path.isEmpty())
            grade({path});
    });
    connect(zip, &QPushButton::clicked, this, [this] {
        QFileDialog dialog(this, tr("The files with the answers"), {},
                           tr("Zip files and answers (*.zip *.cu);;All files (*)"));
        dialog.setFileMode(QFileDialog::ExistingFiles);
        if (dialog.exec() == QDialog::Accepted) grade(dialog.selectedFiles());
    });
    return boxed("panel", QBoxLayout::TopToBottom,
                 {exercises_, boxed("panel", QBoxLayout::LeftToRight, {folder, zip, encodings_}, 6)}, 6);
}

QWidget* GradePanel::make_results() {
    table_->setAccessibleName(tr("Students and verdicts"));
    table_->setHeaderLabels({tr("Student"), tr("Verdict")});
    table_->setIndentation(em(this));
    table_->setTextElideMode(Qt::ElideRight);
    table_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table_->header()->setSectionResizeMode(QHeaderView::Stretch);
    groups_->setObjectName(groups_->text());
    groups_->setChecked(true);
    QPushButton* table = make_tool(tr("Save as CSV…"), "small-tool");
    QPushButton* feedback = make_tool(tr("Write feedback…"), "small-tool");
    feedback->setToolTip(tr("A web page for each student, with the verdict, the code and the picture"));
    connect(groups_, &QCheckBox::toggled, this, &GradePanel::show_grades);
    connect(table_, &QTreeWidget::itemSelectionChanged, this,
            [this] { open_answer(table_->selectedItems().value(0)); });
    connect(table, &QPushButton::clicked, this, &GradePanel::save_table);
    connect(feedback, &QPushButton::clicked, this, &GradePanel::write_feedback);
    return boxed("panel", QBoxLayout::TopToBottom,
                 {groups_, table_, boxed("panel", QBoxLayout::LeftToRight, {table, feedback}, 6)}, 6);
}

void GradePanel::offer_exercises() {
    const QString chosen = course_.exercise() != nullptr && !course_.path().isEmpty()
                               ? course_.path()
                               : exercises_->currentData().toString();
    exercises_->clear();
    for (const std::vector<course::CourseItem>& items : {progress::own_items(), course::built_in_syllabus().items()})
        for (const course::CourseItem& item : items)
            if (item.is_exercise) exercises_->addItem(item.title, item.path);
    exercises_->addItem(tr("Another file…"));
    exercises_->setCurrentIndex(std::max(exercises_->findData(chosen), 0));
}

void GradePanel::choose_exercise_file() {
    exercises_->setCurrentIndex(0);
    const QString path = QFileDialog::getOpenFileName(this, tr("The exercise"), {}, tr("An exercise (*.gridlens)"));
    if (path.isEmpty()) return;
    attempt(this, tr("Cannot open the file"), [&] {
        course::read_exercise(path);
        exercises_->insertItem(0, course::read_course_item(path).value().title, path);
        exercises_->setCurrentIndex(0);
    });
}

void GradePanel::grade(const QStringList& paths) {
    grading_.cancel(JobKind::Judge);
    results_->hide();
    grades_.clear();
    if (!attempt(this, tr("Cannot open the file"),
                 [this] { exercise_ = course::read_exercise(exercises_->currentData().toString()); }))
        return;
    summary_->setText(tr("Grading…"));
    set_role(summary_, "muted");
    progress_->setRange(0, 0);
    progress_->show();
    grading_.submit(JobKind::Judge, [this, paths, exercise = exercise_,
                                     encoding = encodings_->currentText().toStdString()](const std::stop_token& stop) {
        const auto deliver = [&](const auto& change) {
            QMetaObject::invokeMethod(
                this,
                [=] {
                    if (!stop.stop_requested()) change();
                },
                Qt::QueuedConnection);
        };
        const auto report = [&](std::size_t done, std::size_t all) {
            deliver([=, this] {
                progress_->setRange(0, static_cast<int>(all));
                progress_->setValue(static_cast<int>(done));
            });
        };
        std::vector<std::string> names;
        for (const QString& path : paths) names.push_back(path.toStdString());
        try {
            deliver([this, grades = course::grade(exercise, names, draw_default_picture, {encoding, report}, stop)] {
                grades_ = grades;
                show_grades();
            });
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception&) {
            deliver([this, error = current_error()] {
                summary_->setText(wording::describe(error));
                set_role(summary_, "error");
            });
        }
        deliver([this] { progress_->hide(); });
    });
}

void GradePanel::show_grades() {
    students_ = course::short_names(grades_);
    summary_->setText(course::summarise(grades_));
    set_role(summary_, "heading");
    results_->show();
    table_->clear();
    table_->setRootIsDecorated(groups_->isChecked());
    std::vector<std::size_t> all(grades_.size());
    std::iota(all.begin(), all.end(), 0);
    if (!groups_->isChecked()) return add_group({}, all);
    for (const std::vector<std::size_t>& group : course::common_mistakes(grades_))
        add_group(grades_[group.front()].verdict.error ? wording::headline(grades_[group.front()].verdict)
                                                       : grades_[group.front()].message,
                  group);
    std::erase_if(all, [this](std::size_t index) { return grades_[index].has_failed(); });
    const auto others = std::ranges::stable_partition(
        all, [this](std::size_t index) { return grades_[index].verdict.kind == Verdict::Passed; });
    add_group(tr("Passed"), {all.begin(), others.begin()});
    add_group(tr("Not judged: read these, since one may be a student's only file"), {others.begin(), others.end()});
}

/// Without a title, the rows stand by themselves.
void GradePanel::add_group(const QString& title, const std::vector<std::size_t>& members) {
    if (members.empty()) return;
    const Colours& colours = Colours::current();
    QTreeWidgetItem* parent = title.isEmpty() ? table_->invisibleRootItem() : new QTreeWidgetItem(table_);
    for (const std::size_t index : members) {
        const course::Grade& each = grades_[index];
        auto* row =
            new QTreeWidgetItem(parent, {students_[static_cast<qsizetype>(index)],
                                         course::sign_of(each.verdict.kind) + ' ' + wording::headline(each.verdict)});
        row->setData(0, Qt::UserRole, static_cast<qulonglong>(index));
        row->setForeground(1, each.has_failed()                      ? colours.error
                              : each.verdict.kind == Verdict::Passed ? colours.good
                                                                     : colours.muted);
        row->setToolTip(0, Qt::convertFromPlainText(each.file));
        row->setToolTip(1, Qt::convertFromPlainText(each.message, Qt::WhiteSpaceNormal));
    }
    if (title.isEmpty()) return;
    constexpr qsizetype longest_title = 160;
    parent->setFirstColumnSpanned(true);
    parent->setFlags(Qt::ItemIsEnabled);
    parent->setExpanded(true);
    QLabel* label = make_paragraph(
        QStringLiteral("%1 × %2").arg(QString::number(members.size()),
                                      title.size() > longest_title ? title.left(longest_title) + "…" : title),
        "group");
    table_->setItemWidget(parent, 0, label);
    parent->setSizeHint(0, {1, label->heightForWidth(std::max(width() - em(this, 4), em(this, 8)))});
}

void GradePanel::open_answer(const QTreeWidgetItem* row) {
    if (row == nullptr) return;
    const qulonglong index = row->data(0, Qt::UserRole).toULongLong();
    const course::Grade& each = grades_.at(index);
    const QString& student = students_[static_cast<qsizetype>(index)];
    if (!each.answer) return show_message(this, student, each.message);
    if (may_leave_()) course_.open_answer(exercise_, student, *each.answer, each.verdict);
}

void GradePanel::save_table() {
    const QString path =
        ask_where_to_save(this, tr("Save the grades"), QStringLiteral("grades.csv"), {QStringLiteral("CSV (*.csv)")});
    // Without a byte order mark, Excel does not read the file as UTF-8.
    if (!path.isEmpty())
        attempt(this, tr("Cannot save"), [&] {
            files::write_file(path, (QChar(QChar::ByteOrderMark) + course::grades_as_csv(exercise_, grades_)).toUtf8());
        });
}

void GradePanel::write_feedback() {
    const QString folder = ask_for_folder(this, tr("The folder for the pages of feedback"));
    if (folder.isEmpty()) return;
    attempt_with_progress(this, tr("Writing the feedback"), [&](const ProgressReport& report) {
        const QStringList pages = export_feedback(exercise_, grades_, folder, {.on_progress = report});
        summary_->setText(course::summarise(grades_) + ' ' + tr("Pages of feedback written: %1.").arg(pages.size()));
    });
}

}  // namespace gridlens::ui
