#include "ui/shell/file_commands.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPointer>

#include "gpu/source/host_lines.h"
#include "ui/course/examples.h"
#include "ui/files/measurement_file.h"
#include "ui/files/picture_file.h"
#include "ui/files/project_files.h"
#include "ui/files/source_file.h"
#include "ui/files/whole_file.h"
#include "ui/session/progress.h"
#include "ui/session/session.h"
#include "ui/views/course/syllabus_dialog.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/dialogs.h"

namespace gridlens::ui {

FileCommands::FileCommands(Session& session, QWidget* window) : QObject(window), session_(session), window_(window) {
    // The session outlives its windows.
    session.project.may_leave = [self = QPointer(this)] { return self && self->may_leave(); };
}

void FileCommands::ask_and_open() {
    open_all(QFileDialog::getOpenFileNames(
        window_, tr("Open"), QFileInfo(session_.document.path()).path(),
        tr("Kernels, programs, scenarios, pictures and times (*.cu *.cuh *.cpp *.c *.ptx *.gridlens *.gridtimes "
           "*.png *.jpg *.jpeg);;All files (*)")));
}

void FileCommands::open_all(const QStringList& paths) {
    if (paths.size() == 1) open(paths.front());
    if (paths.size() > 1) open_project(paths);
}

void FileCommands::open_project(const QStringList& paths) {
    if (may_leave()) attempt(window_, tr("Cannot open the program"), [&] { session_.project.open(paths); });
}

void FileCommands::open(const QString& path) {
    if (QFileInfo(path).isDir()) {
        attempt(window_, tr("Cannot open the course"), [&] {
            show_syllabus(course::read_syllabus(path));
            progress::note_own_path(path);
        });
        return;
    }
    if (files::is_compiled_program(path) || record::is_host_file(path.toStdString())) return open_project({path});
    if (files::is_measurement_file(path)) {
        if (attempt(window_, tr("Cannot open the file"), [&] { session_.measuring.choose_sheet(path); }) &&
            session_.worker.has_card())
            show_message(window_, tr("Stored times"),
                         tr("These times will be shown when gridlens runs without a GPU. With a GPU, it measures its "
                            "own times."));
        return;
    }
    if (!files::is_source_file(path) && !files::has_suffix(path, {"gridlens"})) return open_picture(path);
    if (may_leave())
        attempt(window_, tr("Cannot open the file"), [&] {
            if (files::is_source_file(path) || !session_.course.open(path)) session_.document.open(path);
        });
}

void FileCommands::show_syllabus(const course::Syllabus& syllabus) {
    auto* dialog = new SyllabusDialog(syllabus, window_);
    connect(dialog, &SyllabusDialog::chosen, this, &FileCommands::open, Qt::QueuedConnection);
    dialog->open();
}

void FileCommands::open_example(const QString& id) {
    if (!may_leave()) return;
    course::Example example = course::example(id);
    // The user's own picture stays as they go from one image kernel to the next.
    if (const auto picture = session_.scenario.current().own_picture(); picture && example.scenario.takes_picture())
        example.scenario.use_picture(picture);
    session_.scenario.open(example.scenario, example.title);
    if (example.opens_on_threads) session_.view.change([](View& view) { view.mode = ViewMode::Threads; });
}

void FileCommands::open_picture(const QString& path) {
    attempt(window_, tr("Cannot open the picture"), [&] {
        const std::shared_ptr<const Picture> picture = files::read_picture(path);
        if (!session_.scenario.current().takes_picture()) open_example(course::examples().front().id);
        if (session_.scenario.current().takes_picture()) session_.scenario.use_picture(picture);
    });
}

void FileCommands::choose_encoding(const std::string& encoding) {
    attempt(window_, tr("Cannot open the file"), [&] { session_.document.choose_encoding(encoding); });
}

bool FileCommands::save() {
    Document& document = session_.document;
    if (!document.can_save_in_place() || document.has_conflict()) return save_as();
    return attempt(window_, tr("Cannot save"), [&] { document.save(QString(document.path())); });
}

bool FileCommands::save_as() {
    const QFileInfo current(session_.document.path());
    const QString name = current.exists()
                             ? current.dir().filePath(current.completeBaseName())
                             : QString::fromStdString(source::bare_name(session_.scenario.current().kernel));
    const QString path = ask_where_to_save(window_, tr("Save"), name + QStringLiteral(".gridlens"),
                                           {tr("The whole scenario (*.gridlens)"), tr("Only the source (*.cu)")});
    return !path.isEmpty() && attempt(window_, tr("Cannot save"), [&] { session_.document.save(path); });
}

bool FileCommands::may_leave() {
    // There is no need to ask during an exercise, because the answer is remembered with it. Nor is code lost that the
    // lesson being edited has.
    if (!session_.document.is_modified() || session_.course.exercise() != nullptr ||
        (session_.document.path().isEmpty() && session_.lesson_draft.holds(session_.scenario.draft())))
        return true;
    const auto answer = QMessageBox::question(window_, tr("Unsaved edits"), tr("Save your edits first?"),
                                              QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

}  // namespace gridlens::ui
