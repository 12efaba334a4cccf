#include "ui/files/source_file.h"

#include <QDir>
#include <QRegularExpression>

#include "gpu/model/error.h"
#include "ui/files/whole_file.h"

namespace gridlens::files {
namespace {

constexpr qint64 max_mebibytes = 8;
constexpr const char* byte_order_mark = "\xef\xbb\xbf";

std::string read_text(const QString& path) {
    QByteArray text = read_file(path, max_mebibytes);
    // The compiler would stop at a zero byte and see half a file.
    if (text.contains('\0')) throw Error(Problem::UnsupportedFile, {path.toStdString()});
    if (text.startsWith(byte_order_mark)) text.remove(0, 3);
    // The compiler does not end a line at a lone carriage return, so a first comment would swallow the file.
    return text.replace("\r\n", "\n").replace('\r', '\n').toStdString();
}

void take_in_headers(Source& source, const std::string& text, const QStringList& folders) {
    static const QRegularExpression include(R"(^\s*#\s*include\s*["<]([^">\n]+)[">])",
                                            QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& match : include.globalMatch(QString::fromStdString(text))) {
        for (const QString& folder : folders) {
            const QFileInfo header(QDir(folder), match.captured(1));
            const std::string name = match.captured(1).toStdString();
            if (!header.isFile() || source.headers.contains(name)) continue;
            const std::string contents = source.headers[name] = read_text(header.filePath());
            take_in_headers(source, contents, QStringList(header.path()) + folders);
        }
    }
}

}  // namespace

Source read_source(const QString& path) {
    const QFileInfo info(path);
    if (info.isFile() && !has_suffix(path, {"cu", "cuh"})) throw Error(Problem::UnsupportedFile, {path.toStdString()});
    Source source{info.fileName().toStdString(), read_text(path)};
    if (!path.startsWith(':')) source.include_folders = {info.absolutePath().toStdString()};
    return source;
}

void write_source(const Source& source, const QString& path) {
    QFile old(path);
    const QByteArray start = old.open(QIODevice::ReadOnly) ? old.read(1 << 16) : QByteArray();
    QByteArray text = QByteArray::fromStdString(source.text);
    if (start.contains("\r\n")) text.replace("\n", "\r\n");
    write_file(path, start.startsWith(byte_order_mark) ? byte_order_mark + text : text);
}

Source with_own_headers(Source source) {
    QStringList folders;
    for (const std::string& folder : std::exchange(source.include_folders, {}))
        folders << QString::fromStdString(folder);
    take_in_headers(source, source.text, folders);
    return source;
}

}  // namespace gridlens::files
