#include "ui/shell/course_menu.h"

#include <QFileInfo>

#include "ui/session/progress.h"
#include "ui/session/session.h"
#include "ui/shell/export_commands.h"
#include "ui/shell/file_commands.h"
#include "ui/shell/main_window.h"
#include "ui/views/course/exercise_editor.h"
#include "ui/views/course/lesson_editor.h"
#include "ui/views/course/syllabus_dialog.h"
#include "ui/widgets/dialogs.h"

namespace gridlens::ui {

CourseMenu::CourseMenu(Session& session, MainWindow& window)
    : QMenu(tr("&Course"), &window), session_(session), window_(window) {
    setObjectName("course menu");
    // The menu is filled when it opens, because reading every lesson's title would slow down startup.
    connect(this, &QMenu::aboutToShow, this, &CourseMenu::offer);
}

void CourseMenu::add_item(QMenu& menu, const QString& text, const QString& path) {
    connect(
        menu.addAction(text), &QAction::triggered, this, [this, path] { window_.files().open(path); },
        Qt::QueuedConnection);
}

void CourseMenu::offer() {
    clear();
    qDeleteAll(findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    const course::Syllabus syllabus = course::built_in_syllabus();
    if (const std::optional<course::CourseItem> next = progress::next_to_do(syllabus))
        add_item(*this,
                 (progress::count_done(syllabus.items()) == 0 ? tr("Start: %1") : tr("Continue: %1")).arg(next->title),
                 next->path);
    addAction(tr("Syllabus and progress…"), this, [this, syllabus] { window_.files().show_syllabus(syllabus); });
    addSeparator();
    for (const course::Chapter& chapter : syllabus.chapters) {
        QMenu* menu = addMenu(QStringLiteral("%1\t%2 / %3")
                                  .arg(chapter.title)
                                  .arg(progress::count_done(chapter.items))
                                  .arg(chapter.items.size()));
        for (const course::CourseItem& item : chapter.items)
            add_item(*menu,
                     item.is_exercise ? tr("Exercise: %1").arg(SyllabusDialog::label_of(item))
                                      : SyllabusDialog::label_of(item),
                     item.path);
    }
    addSeparator();
    add_own(*addMenu(tr("Your lessons and courses")));
    add_authoring(*addMenu(tr("Make your own")));
    addAction(tr("Grade a class…"), this, [this] { window_.show_grading(); });
    addAction(tr("Export the whole lesson…"), this, [this] {
        export_whole_lesson(session_, &window_);
    })->setEnabled(session_.course.lesson() != nullptr || session_.lesson_draft.lesson() != nullptr);
}

void CourseMenu::add_own(QMenu& menu) {
    const std::vector<course::CourseItem> items = progress::own_items();
    for (const QString& path : progress::own_paths()) {
        if (QFileInfo(path).isDir())
            add_item(menu, SyllabusDialog::label_of({path, QFileInfo(path).fileName() + QStringLiteral("…")}), path);
        if (const auto item = std::ranges::find(items, path, &course::CourseItem::path); item != items.end())
            add_item(menu,
                     item->is_exercise ? tr("Exercise: %1").arg(SyllabusDialog::label_of(*item))
                                       : SyllabusDialog::label_of(*item),
                     path);
    }
    menu.addSeparator();
    menu.addAction(tr("Open a folder as a course…"), this, [this] {
        if (const QString folder = ask_for_folder(&window_, tr("The folder with the lessons and exercises"));
            !folder.isEmpty())
            window_.files().open(folder);
    });
}

void CourseMenu::add_authoring(QMenu& menu) {
    const Course& course = session_.course;
    menu.addAction(tr("New lesson, starting with this view"), this, [this] {
        if (!window_.lesson_editor().finish()) return;
        session_.course.close();
        session_.lesson_draft.start();
    });
    menu.addAction(
            tr("New exercise, with this kernel as its solution…"), this,
            [this] {
                (new ExerciseEditor(ExerciseEditor::draft_from(session_.step_display.capture().scenario), {}, &window_))
                    ->open();
            })
        ->setEnabled(session_.run.trace() != nullptr && !session_.scenario.draft_error());
    const bool has_source = course.exercise() != nullptr && !course.exercise()->goal.is_compiled();
    menu.addAction(course.exercise() != nullptr ? tr("Edit this exercise…") : tr("Edit this lesson"), this,
                   &CourseMenu::edit_open_file)
        ->setEnabled(course.lesson() != nullptr || has_source);
}

/// A built-in file is edited as a copy.
void CourseMenu::edit_open_file() {
    const Course& course = session_.course;
    const QString path = course::is_built_in(course.path()) ? QString() : course.path();
    if (course.exercise() != nullptr) {
        auto* editor = new ExerciseEditor(*course.exercise(), path, &window_);
        // The window then shows the exercise as it was saved.
        if (!path.isEmpty())
            connect(
                editor, &QDialog::finished, this, [this, path] { window_.files().open(path); }, Qt::QueuedConnection);
        return editor->open();
    }
    if (window_.lesson_editor().finish() && window_.files().may_leave()) {
        course::Lesson lesson = *course.lesson();
        const std::size_t step = course.step();
        session_.course.close();
        session_.lesson_draft.open(std::move(lesson), path, step);
    }
}

}  // namespace gridlens::ui
