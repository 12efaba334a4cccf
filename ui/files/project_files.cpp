#include "ui/files/project_files.h"

#include <QDateTime>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QSet>

#include "gpu/model/error.h"
#include "gpu/record/build_notes.h"
#include "gpu/record/stand_in_link.h"
#include "ui/files/source_file.h"
#include "ui/files/whole_file.h"

namespace gridlens::files {
namespace {

Source read_with(const QString& path, const Source& settings) {
    Source source = read_any_source(path, settings.encoding);
    source.macros = settings.macros;
    for (const std::string& folder : settings.include_folders)
        add_include_folder(source, QString::fromStdString(folder));
    return source;
}

record::Project read_built_program(const QString& path, const Source& settings) {
    constexpr int most_mebibytes = 1024;
    const QByteArray bytes = read_file(path, most_mebibytes);
    const std::vector<record::BuildNote> notes =
        record::find_build_notes({bytes.data(), static_cast<std::size_t>(bytes.size())});
    if (notes.empty() || !bytes.contains(record::stand_in_mark_start))
        throw Error(ErrorKind::NotBuiltHere, {path.toStdString()});
    if (!bytes.contains(record::stand_in_mark().c_str()))
        throw Error(ErrorKind::BuiltByOtherRelease, {path.toStdString()});
    record::Project project{.files = {}, .built_program = QFileInfo(path).absoluteFilePath().toStdString()};
    for (const record::BuildNote& note : notes) {
        const QString source_path = QString::fromStdString(note.path);
        // Host files are needed only to show them, and a build may delete those that it has generated.
        if (note.architecture == 0 && !QFileInfo::exists(source_path)) continue;
        Source own = settings;
        own.macros.insert(own.macros.begin(), note.macros.begin(), note.macros.end());
        own.include_folders.insert(own.include_folders.begin(), note.include_folders.begin(),
                                   note.include_folders.end());
        const Source& file =
            (note.architecture != 0 ? project.files : project.host_files).emplace_back(read_with(source_path, own));
        // The kernels are compiled anew, and must still be the ones that the host code was built for.
        for (const QString& used : header_paths(file) + QStringList{source_path})
            if (QFileInfo(used).lastModified() > QFileInfo(path).lastModified())
                throw Error(ErrorKind::ChangedSinceBuild, {used.toStdString(), path.toStdString()});
        project.built_architecture = std::max(project.built_architecture, note.architecture);
    }
    return project;
}

}  // namespace

bool is_compiled_program(const QString& path) {
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && file.read(4) == "\177ELF";
}

record::Project read_project(const QStringList& paths, const Source& settings) {
    if (paths.size() == 1 && is_compiled_program(paths.front())) return read_built_program(paths.front(), settings);
    record::Project project;
    QSet<QString> seen;
    for (const QString& path : paths) {
        // A pattern such as `src/*` brings headers along, which the other files include by themselves.
        const QString whole_path = QFileInfo(path).absoluteFilePath();
        if (has_suffix(path, {"h", "hpp", "cuh"}) || seen.contains(whole_path)) continue;
        seen << whole_path;
        const bool is_cuda = has_suffix(path, {"cu"});
        if (!is_cuda && !record::is_host_file(path.toStdString()))
            throw Error(ErrorKind::NotAProjectFile, {path.toStdString()});
        (is_cuda ? project.files : project.host_files).push_back(read_with(path, settings));
    }
    if (seen.isEmpty()) throw Error(ErrorKind::NotAProjectFile, {paths.front().toStdString()});
    return project;
}

QString path_of(const Source& file) {
    // `read_source` makes the file's own folder the first.
    return file.include_folders.empty()
               ? QString()
               : QDir(QString::fromStdString(file.include_folders.front())).filePath(QString::fromStdString(file.name));
}

}  // namespace gridlens::files
