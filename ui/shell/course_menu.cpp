#include "ui/shell/course_menu.h"

#include "ui/shell/authoring.h"
#include "ui/shell/file_commands.h"
#include "ui/workspace/course.h"

namespace gridlens::ui {

CourseMenu::CourseMenu(Workspace& workspace, FileCommands& files, QWidget* window)
    : QMenu(tr("&Lessons"), window), workspace_(workspace), files_(files) {
    // Reading every title would hold up the start.
    connect(this, &QMenu::aboutToShow, this, &CourseMenu::offer);
}

void CourseMenu::offer() {
    clear();
    qDeleteAll(findChildren<QMenu*>());
    const QStringList lessons = files::built_in_lessons();
    const auto add = [this](QMenu& menu, QString text, const QStringList& paths, bool is_done) {
        QAction* action =
            menu.addAction(text.replace('&', QStringLiteral("&&")) + (is_done ? QStringLiteral("  ✓") : QString()));
        connect(
            action, &QAction::triggered, this, [this, paths] { files_.open(paths.front(), paths.mid(1)); },
            Qt::QueuedConnection);
    };
    const std::array<std::pair<QString, std::vector<int>>, 3> tracks{
        {{tr("Ten minutes: a first kernel"), {1, 2, 4, 5}},
         {tr("Ten minutes: the programming model"), {3, 6, 9, 10}},
         {tr("Ten minutes: memory and checking"), {12, 14, 15, 17}}}};
    for (const auto& [title, numbers] : tracks) {
        QStringList paths;
        for (const int number : numbers) paths << lessons.value(number - 1);
        add(*this, title, paths, std::ranges::all_of(paths, Course::is_done));
    }
    QMenu* exercises = addMenu(tr("Exercises"));
    for (const QString& path : files::built_in_exercises())
        add(*exercises, wording::in_language(files::read_exercise(path).title), {path}, Course::is_done(path));
    QMenu* own = addMenu(tr("Make your own"));
    own->addAction(tr("Add this view to a lesson…"), this, [this] { add_lesson_step(workspace_, parentWidget()); });
    own->addAction(tr("Make an exercise of this kernel…"), this, [this] { make_exercise(workspace_, parentWidget()); });
    addSeparator();
    for (int index = 0; index < lessons.size(); ++index) {
        const QString title = wording::in_language(std::get<files::Lesson>(files::read_any(lessons[index])).title);
        add(*this, QStringLiteral("%1. %2").arg(QString::number(index + 1), title), lessons.mid(index),
            Course::is_done(lessons[index]));
    }
}

}  // namespace gridlens::ui
