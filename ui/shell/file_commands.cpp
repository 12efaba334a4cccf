#include "ui/shell/file_commands.h"

#include <QFileDialog>
#include <QMessageBox>

#include "gpu/source/host_lines.h"
#include "ui/files/examples.h"
#include "ui/files/measurement_file.h"
#include "ui/files/picture_file.h"
#include "ui/files/source_file.h"
#include "ui/files/whole_file.h"
#include "ui/style/widgets.h"
#include "ui/wording/errors.h"
#include "ui/workspace/course.h"
#include "ui/workspace/document.h"
#include "ui/workspace/measuring.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {

FileCommands::FileCommands(Workspace& workspace, QWidget* window)
    : QObject(window), workspace_(workspace), window_(window) {}

bool FileCommands::attempt(const QString& title, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::exception&) {
        show_message(window_, title, wording::describe(current_error()));
        return false;
    }
}

void FileCommands::ask_and_open() {
    const QString path = QFileDialog::getOpenFileName(
        window_, tr("Open"), QFileInfo(workspace_.document().path()).path(),
        tr("Kernels, scenarios, pictures and times (*.cu *.cuh *.ptx *.gridlens *.gridtimes "
           "*.png *.jpg *.jpeg);;All files (*)"));
    if (!path.isEmpty()) open(path);
}

void FileCommands::open(const QString& path, const QStringList& further) {
    if (files::is_measurement_file(path)) {
        if (attempt(tr("Cannot open the file"), [&] { workspace_.measuring().choose_sheet(path); }) &&
            workspace_.has_card())
            show_message(
                window_, tr("Stored times"),
                tr("These times will be shown when gridlens runs without a card. With one, it measures its own."));
        return;
    }
    if (!files::is_source_file(path) && !files::has_suffix(path, {"gridlens"})) return open_picture(path);
    if (may_leave())
        attempt(tr("Cannot open the file"), [&] {
            if (files::is_source_file(path) || !workspace_.course().open(path, further))
                workspace_.document().open(path);
        });
}

void FileCommands::save_picture(const QImage& picture) {
    QFileDialog dialog(window_, tr("Save the view"), QStringLiteral("view.png"), QStringLiteral("PNG (*.png)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QStringLiteral("png"));
    if (dialog.exec() != QDialog::Accepted) return;
    attempt(tr("Cannot save"), [&] {
        files::refuse_to_replace({workspace_.document().path()}, dialog.selectedFiles());
        files::write_png(picture, dialog.selectedFiles().front());
    });
}

void FileCommands::open_example(const QString& id) {
    if (!may_leave()) return;
    files::Example example = files::example(id);
    // The user's own picture stays as they go from one image kernel to the next.
    if (const auto picture = workspace_.scenario().own_picture(); picture && example.scenario.takes_picture())
        example.scenario.use_picture(picture);
    workspace_.open(example.scenario, example.title, example.opens_on_threads ? ViewMode::Threads : ViewMode::Data);
}

void FileCommands::open_picture(const QString& path) {
    attempt(tr("Cannot open the picture"), [&] {
        const std::shared_ptr<const Picture> picture = files::read_picture(path);
        if (!workspace_.scenario().takes_picture()) open_example(files::examples().front().id);
        if (workspace_.scenario().takes_picture()) workspace_.use_picture(picture);
    });
}

void FileCommands::choose_encoding(const std::string& encoding) {
    attempt(tr("Cannot open the file"), [&] { workspace_.document().choose_encoding(encoding); });
}

bool FileCommands::save() {
    Document& document = workspace_.document();
    if (!document.can_save_in_place() || document.has_conflict()) return save_as();
    return attempt(tr("Cannot save"), [&] { document.save(QString(document.path())); });
}

bool FileCommands::save_as() {
    const QFileInfo current(workspace_.document().path());
    const QString name = current.exists() ? current.dir().filePath(current.completeBaseName())
                                          : QString::fromStdString(source::bare_name(workspace_.scenario().kernel));
    QFileDialog dialog(window_, tr("Save"), name + QStringLiteral(".gridlens"),
                       tr("The whole scenario (*.gridlens);;Only the source (*.cu)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QStringLiteral("gridlens"));
    connect(&dialog, &QFileDialog::filterSelected, &dialog,
            [&](const QString& filter) { dialog.setDefaultSuffix(filter.section('.', -1).chopped(1)); });
    return dialog.exec() == QDialog::Accepted &&
           attempt(tr("Cannot save"), [&] { workspace_.document().save(dialog.selectedFiles().front()); });
}

bool FileCommands::may_leave() {
    // An answer is remembered with its exercise.
    if (!workspace_.document().is_modified() || workspace_.course().exercise() != nullptr) return true;
    const auto answer = QMessageBox::question(window_, tr("Unsaved edits"), tr("Save your edits first?"),
                                              QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

}  // namespace gridlens::ui
