#include "ui/files/source_file.h"

#include <QFileInfo>

#include "gpu/model/error.h"
#include "gpu/platform/conventions.h"
#include "gpu/source/header_collector.h"
#include "gpu/source/limits.h"
#include "ui/files/text_encoding.h"
#include "ui/files/whole_file.h"

namespace gridlens::files {
namespace {

struct CollectedHeaders {
    Source source;  ///< With copies of them.
    QStringList paths;
    bool needs_decoding = false;  ///< Whether a compiler would miss or misread one if it read that file from disk.
};

CollectedHeaders collect_headers(const Source& source) {
    CollectedHeaders all;
    all.source = source::with_headers_copied(source, [&](const std::filesystem::path& header) {
        const QString path = QString::fromStdString(header.generic_string());
        const QByteArray bytes = read_file(path, source::max_mebibytes);
        std::string text = to_source_text(bytes, path, source.encoding);
        all.paths << path;
        all.needs_decoding |= !bytes.isValidUtf8() || QByteArray(bytes).replace("\r\n", "\n").toStdString() != text;
        all.needs_decoding |= platform::conventions().nvrtc_needs_ascii &&
                              (path.toUtf8().size() != path.size() || bytes.size() != QString::fromUtf8(bytes).size());
        return text;
    });
    all.paths.sort();
    return all;
}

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
        return collect_headers(source).paths;
    } catch (const Error&) {
        return {};  // as in `add_include_folder`
    }
}

void add_include_folder(Source& source, const QString& folder) {
    source.include_folders.push_back(folder.toStdString());
    try {
        // A compiler looks for includes beside the including header first. So if one header needs decoding, all headers
        // are copied into the source.
        if (const CollectedHeaders headers = collect_headers(source); headers.needs_decoding) source = headers.source;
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
    if (!source.include_folders.empty()) source = collect_headers(source).source;
    source.include_folders.clear();
    source.may_include_any_file = false;
    source.encoding.clear();
    return source;
}

}  // namespace gridlens::files
