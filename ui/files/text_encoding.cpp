#include "ui/files/text_encoding.h"

#include <QStringConverter>
#include <system_error>

#include "gpu/model/error.h"
#include "gpu/platform/text.h"

namespace gridlens::files {
namespace {

constexpr const char* byte_order_mark = "\xef\xbb\xbf";

/// Strict Shift-JIS has ¥ in place of the backslash. What editors call Shift-JIS is Microsoft's variant, which keeps
/// the backslash.
std::string iconv_name(const std::string& name) {
    const QByteArray plain = QByteArray::fromStdString(name).toUpper().replace('_', '-');
    return plain == "SHIFT-JIS" || plain == "SJIS" ? "CP932" : name;
}

/// This asks the system, because Qt 6.4 supports encodings other than Unicode only if it was built with ICU.
std::optional<QByteArray> convert(const QByteArray& bytes, const std::string& from, const std::string& to) {
    try {
        const auto converted = platform::convert_text(bytes.toStdString(), iconv_name(from), iconv_name(to));
        return converted ? std::optional(QByteArray::fromStdString(*converted)) : std::nullopt;
    } catch (const std::system_error&) {
        throw Error(ErrorKind::UnknownEncoding, {from});
    }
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
