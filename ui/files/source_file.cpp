#include "ui/files/source_file.h"

#include <QDir>
#include <QFileInfo>
#include <QMap>
#include <algorithm>
#include <set>

#include "gpu/model/error.h"
#include "gpu/platform/conventions.h"
#include "gpu/source/includes.h"
#include "gpu/source/limits.h"
#include "ui/files/text_encoding.h"
#include "ui/files/whole_file.h"

namespace gridlens::files {
namespace {

/// Follows a source's `#include`s through its folders as a compiler does, and copies the headers into the source.
class HeaderCollector {
public:
    explicit HeaderCollector(const Source& source) : source_(source) {
        follow(source.text, {},
               source.include_folders.empty() ? QString() : QString::fromStdString(source.include_folders.front()));
    }

    [[nodiscard]] const Source& source() const { return source_; }
    [[nodiscard]] QStringList paths() const { return names_by_path_.keys(); }
    /// Whether a compiler would miss or misread one of the files if it read that file from disk.
    [[nodiscard]] bool needs_decoding() const { return needs_decoding_; }

private:
    /// `folder` is the one that the text lies in.
    void follow(const std::string& text, const std::string& includer, const QString& folder) {
        for (const source::FileDirective& directive : source::find_file_directives(text)) {
            if (!directive.name || directive.is_line) continue;
            const std::string& name = *directive.name;
            if (!source_.may_include_any_file && !source::stays_in_search_folders(name)) continue;
            const QFileInfo header = find(QString::fromStdString(name), directive.is_angled ? QString() : folder);
            if (header.isFile()) take(header, includer, name);
        }
    }

    [[nodiscard]] QFileInfo find(const QString& name, const QString& beside) const {
        QStringList folders;
        if (!beside.isEmpty()) folders << beside;
        for (const std::string& folder : source_.include_folders) folders << QString::fromStdString(folder);
        for (const QString& folder : folders)
            if (QFileInfo header(QDir(folder), name); header.isFile()) return header;
        return {};
    }

    void take(const QFileInfo& header, const std::string& includer, const std::string& name) {
        const QString path = header.canonicalFilePath();
        const bool is_first_meaning = paths_by_name_.try_emplace(name, path).first->second == path;
        const std::string key = is_first_meaning ? name : source::qualified_header(includer, name);
        if (!followed_.insert(key).second) return;
        // A file that is included under a second name forwards to its first name, so that `#pragma once` still works.
        if (names_by_path_.contains(path)) {
            source_.headers.try_emplace(key, "#include \"" + names_by_path_[path] + "\"\n");
            return;
        }
        names_by_path_[path] = key;
        const QByteArray bytes = read_file(header.filePath(), source::max_mebibytes);
        const std::string text = to_source_text(bytes, header.filePath(), source_.encoding);
        needs_decoding_ |= !bytes.isValidUtf8() || QByteArray(bytes).replace("\r\n", "\n").toStdString() != text;
        needs_decoding_ |= platform::conventions().nvrtc_needs_ascii && path.toUtf8().size() != path.size();
        // If the source already has a header of this name, that header is the one that gets compiled, so follow it.
        follow(source_.headers.try_emplace(key, text).first->second, key, header.path());
    }

    Source source_;
    std::map<std::string, QString> paths_by_name_;
    QMap<QString, std::string> names_by_path_;
    std::set<std::string> followed_;
    bool needs_decoding_ = false;
};

}  // namespace

bool is_source_file(const QString& path) { return has_suffix(path, {"cu", "cuh", "ptx"}); }

std::string to_source_text(const QByteArray& bytes, const QString& name, const std::string& encoding) {
    DecodedText decoded = decode_text(bytes, encoding);
    // The compiler would stop at a zero byte and see half a file.
    if (decoded.text.contains('\0')) throw Error(ErrorKind::NotText, {name.toStdString()});
    constexpr const char* no_break_space = "\xc2\xa0";
    if (decoded.is_decoded) decoded.text.replace(no_break_space, " ");
    return decoded.text.toStdString();
}

Source read_source(const QString& path, const std::string& encoding) {
    if (QFileInfo(path).isFile() && !is_source_file(path))
        throw Error(ErrorKind::UnsupportedFile, {path.toStdString()});
    return read_any_source(path, encoding);
}

Source read_any_source(const QString& path, const std::string& encoding) {
    const QFileInfo info(path);
    Source source{info.fileName().toStdString(),
                  to_source_text(read_file(path, source::max_mebibytes), path, encoding)};
    if (path.startsWith(':')) return source;
    source.encoding = encoding;
    source.may_include_any_file = true;
    add_include_folder(source, info.absolutePath());
    return source;
}

QStringList header_paths(const Source& source) {
    try {
        return HeaderCollector(source).paths();
    } catch (const Error&) {
        return {};  // as in `add_include_folder`
    }
}

void add_include_folder(Source& source, const QString& folder) {
    source.include_folders.push_back(folder.toStdString());
    try {
        // A compiler looks for includes beside the including header first. So if one header needs decoding, all headers
        // are copied into the source.
        if (const HeaderCollector headers(source); headers.needs_decoding()) source = headers.source();
    } catch (const Error&) {
        // The header may be inside an `#if` that is off. If it is really needed, the compiler reports it.
    }
}

void write_source(const Source& source, const QString& path) {
    TextEncoding encoding;
    if (QFileInfo(path).isFile()) {
        const DecodedText before = decode_text(read_file(path, source::max_mebibytes), source.encoding);
        if (!before.is_decoded) throw Error(ErrorKind::UnreadBytes, {path.toStdString()});
        encoding = before.encoding;
    }
    const std::optional<QByteArray> bytes = encode_text(QByteArray::fromStdString(source.text), encoding);
    if (!bytes) throw Error(ErrorKind::NotEncodable, {path.toStdString(), encoding.name});
    write_file(path, *bytes);
}

Source with_own_headers(Source source) {
    if (!source.include_folders.empty()) source = HeaderCollector(source).source();
    source.include_folders.clear();
    source.may_include_any_file = false;
    source.encoding.clear();
    return source;
}

}  // namespace gridlens::files
