#include "ui/files/text_encoding.h"

#include <iconv.h>

#include <QStringConverter>
#include <cstdint>

#include "gpu/model/error.h"

namespace gridlens::files {
namespace {

constexpr const char* byte_order_mark = "\xef\xbb\xbf";

/// Strict Shift-JIS has ¥ in place of the backslash. What editors call Shift-JIS is Microsoft's variant, which keeps
/// the backslash.
std::string iconv_name(const std::string& name) {
    const QByteArray plain = QByteArray::fromStdString(name).toUpper().replace('_', '-');
    return plain == "SHIFT-JIS" || plain == "SJIS" ? "CP932" : name;
}

/// This uses iconv, because Qt 6.4 supports encodings other than Unicode only if it was built with ICU.
std::optional<QByteArray> convert(QByteArray bytes, const std::string& from, const std::string& to) {
    iconv_t converter = iconv_open(iconv_name(to).c_str(), iconv_name(from).c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) throw Error(ErrorKind::UnknownEncoding, {from});
    QByteArray converted(4 * bytes.size(), '\0');
    char* input = bytes.data();
    char* output = converted.data();
    auto unread = static_cast<std::size_t>(bytes.size());
    auto room = static_cast<std::size_t>(converted.size());
    const bool is_whole = iconv(converter, &input, &unread, &output, &room) == 0;
    iconv_close(converter);
    return is_whole ? std::optional(converted.chopped(static_cast<qsizetype>(room))) : std::nullopt;
}

}  // namespace

DecodedText decode_text(const QByteArray& bytes, const std::string& encoding) {
    const std::optional<QStringConverter::Encoding> marked = QStringConverter::encodingForData(bytes);
    const std::string name = marked             ? QStringConverter::nameForEncoding(*marked)
                             : encoding.empty() ? "UTF-8"
                                                : encoding;
    const std::optional<QByteArray> converted = convert(bytes, name, "UTF-8");
    DecodedText decoded{converted.value_or(bytes), {name}, converted.has_value()};
    QByteArray& text = decoded.text;
    decoded.encoding.has_mark = text.startsWith(byte_order_mark);
    if (decoded.encoding.has_mark) text.remove(0, 3);
    decoded.encoding.line_end = text.contains("\r\n")                         ? "\r\n"
                                : text.contains('\r') && !text.contains('\n') ? "\r"
                                                                              : "\n";
    // The compiler does not end a line at a lone carriage return, so a first comment would swallow the file.
    text.replace("\r\n", "\n").replace('\r', '\n');
    return decoded;
}

std::optional<QByteArray> encode_text(QByteArray utf8, const TextEncoding& encoding) {
    utf8.replace("\n", encoding.line_end);
    if (encoding.has_mark) utf8.prepend(byte_order_mark);
    return encoding.name == "UTF-8" ? utf8 : convert(utf8, "UTF-8", encoding.name);
}

}  // namespace gridlens::files
