#include "ui/files/source_file.h"

#include <QDir>
#include <QRegularExpression>
#include <algorithm>

#include "gpu/model/error.h"
#include "gpu/source/limits.h"
#include "ui/files/text_encoding.h"
#include "ui/files/whole_file.h"

namespace gridlens::files {
namespace {

constexpr const char* no_break_space = "\xc2\xa0";

struct Text {
    std::string utf8;
    bool needs_decoding = false;  ///< Whether a compiler would misread the file itself.
};

Text read_text(const QString& path) {
    const QByteArray bytes = read_file(path, source::max_mebibytes);
    std::optional<DecodedText> decoded = decode_text(bytes);
    if (!decoded) throw Error(Problem::UnsupportedFile, {path.toStdString()});
    QByteArray& text = decoded->utf8;
    if (decoded->encoding.name != nullptr) text.replace(no_break_space, " ");
    return {text.toStdString(), encode_text(text, {"UTF-8", false, "\r\n"}) != bytes && text != bytes};
}

void find_headers(std::map<std::string, Text>& found, const std::string& text, const QStringList& folders) {
    static const QRegularExpression include(R"(^\s*#\s*include\s*["<]([^">\n]+)[">])",
                                            QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& match : include.globalMatch(QString::fromStdString(text))) {
        for (const QString& folder : folders) {
            const QFileInfo header(QDir(folder), match.captured(1));
            const std::string name = match.captured(1).toStdString();
            if (!header.isFile() || found.contains(name)) continue;
            const Text contents = found[name] = read_text(header.filePath());
            find_headers(found, contents.utf8, QStringList(header.path()) + folders);
        }
    }
}

std::map<std::string, Text> headers_of(const Source& source) {
    QStringList folders;
    for (const std::string& folder : source.include_folders) folders << QString::fromStdString(folder);
    std::map<std::string, Text> found;
    for (const auto& [name, text] : source.headers) found[name] = {text};
    find_headers(found, source.text, folders);
    return found;
}

}  // namespace

bool is_source_file(const QString& path) { return has_suffix(path, {"cu", "cuh", "ptx"}); }

Source read_source(const QString& path) {
    const QFileInfo info(path);
    if (info.isFile() && !is_source_file(path)) throw Error(Problem::UnsupportedFile, {path.toStdString()});
    Source source{info.fileName().toStdString(), read_text(path).utf8};
    if (!path.startsWith(':')) add_include_folder(source, info.absolutePath());
    return source;
}

void add_include_folder(Source& source, const QString& folder) {
    source.include_folders.push_back(folder.toStdString());
    try {
        // A compiler looks beside a header first, so if one has to be decoded for it, it is given them all.
        const std::map<std::string, Text> headers = headers_of(source);
        if (std::ranges::none_of(headers, [](const auto& header) { return header.second.needs_decoding; })) return;
        for (const auto& [name, text] : headers) source.headers[name] = text.utf8;
    } catch (const Error&) {
        // The header may lie under an `#if` that is off. If not, the compiler names it.
    }
}

void write_source(const Source& source, const QString& path) {
    QFile old(path);
    const std::optional<DecodedText> before =
        old.open(QIODevice::ReadOnly) ? decode_text(old.read(source::max_mebibytes << 20)) : std::nullopt;
    write_file(path, encode_text(QByteArray::fromStdString(source.text), before ? before->encoding : TextEncoding()));
}

Source with_own_headers(Source source) {
    for (const auto& [name, text] : headers_of(source)) source.headers[name] = text.utf8;
    source.include_folders.clear();
    return source;
}

}  // namespace gridlens::files
