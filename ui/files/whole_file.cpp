#include "ui/files/whole_file.h"

#include <QFileInfo>
#include <QSaveFile>
#include <algorithm>
#include <filesystem>

#include "gpu/model/error.h"

namespace gridlens::files {

QByteArray read_file(const QString& path, qint64 max_mebibytes) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(ErrorKind::FileUnreadable, {path.toStdString(), file.errorString().toStdString()});
    QByteArray contents;
    // Device files and pipes report no size, so the limit is checked while reading.
    for (QByteArray part; !(part = file.read(1 << 16)).isEmpty(); contents += part)
        if (std::max(file.size(), qint64{contents.size() + part.size()}) > max_mebibytes << 20)
            throw Error(ErrorKind::FileTooLarge, {path.toStdString(), std::to_string(max_mebibytes)});
    if (file.error() != QFile::NoError)
        throw Error(ErrorKind::FileUnreadable, {path.toStdString(), file.errorString().toStdString()});
    return contents;
}

void write_file(const QString& path, const QByteArray& contents) {
    QSaveFile file(path);
    // Qt 6.4's `commit` overlooks a full disk while it flushes, and would put an empty file in the old one's place.
    if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size() || !file.flush() || !file.commit())
        throw Error(ErrorKind::FileUnwritable, {path.toStdString(), file.errorString().toStdString()});
}

void refuse_to_replace(QStringList inputs, const QStringList& outputs) {
    for (const QString& output : outputs) {
        const std::filesystem::path path = QFileInfo(output).filesystemAbsoluteFilePath();
        for (const QString& input : inputs) {
            const std::filesystem::path other = QFileInfo(input).filesystemAbsoluteFilePath();
            if (std::error_code missing; path == other || std::filesystem::equivalent(path, other, missing))
                throw Error(ErrorKind::OutputIsInput, {output.toStdString()});
        }
        inputs << output;
    }
}

bool has_suffix(const QString& path, std::initializer_list<const char*> suffixes) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    return std::ranges::any_of(suffixes, [&](const char* each) { return suffix == QLatin1String(each); });
}

}  // namespace gridlens::files
