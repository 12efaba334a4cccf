#include "ui/files/source_file.h"

#include <QFile>
#include <QFileInfo>

#include "gpu/model/error.h"

namespace gridlens::files {

Source read_source(const QString& path) {
    constexpr qint64 max_mebibytes = 8;
    const std::string shown = path.toStdString();
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(Problem::FileUnreadable, {shown, file.errorString().toStdString()});
    const QFileInfo info(path);
    const QString suffix = info.suffix().toLower();
    if (suffix != u"cu" && suffix != u"cuh") throw Error(Problem::UnsupportedFile, {shown});
    QByteArray text = file.read((max_mebibytes << 20) + 1);
    if (text.size() > max_mebibytes << 20) throw Error(Problem::FileTooLarge, {shown, std::to_string(max_mebibytes)});
    // The compiler would stop at a zero byte and see half a file.
    if (text.contains('\0')) throw Error(Problem::UnsupportedFile, {shown});
    if (text.startsWith("\xef\xbb\xbf")) text.remove(0, 3);
    // The compiler does not end a line at a lone carriage return, so a first comment would swallow the file.
    text.replace("\r\n", "\n").replace('\r', '\n');

    Source source{info.fileName().toStdString(), text.toStdString()};
    if (!path.startsWith(':')) source.include_folders = {info.absolutePath().toStdString()};
    return source;
}

}  // namespace gridlens::files
