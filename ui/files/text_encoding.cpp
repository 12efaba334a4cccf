#include "ui/files/text_encoding.h"

#include <iconv.h>

#include <cstdint>

namespace gridlens::files {
namespace {

constexpr const char* byte_order_mark = "\xef\xbb\xbf";

/// Qt 6.4 converts GB18030 only if it was built with ICU.
std::optional<QByteArray> convert(QByteArray bytes, const char* from, const char* to) {
    iconv_t converter = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    QByteArray converted(4 * bytes.size(), '\0');
    char* input = bytes.data();
    char* output = converted.data();
    auto unread = static_cast<std::size_t>(bytes.size());
    auto room = static_cast<std::size_t>(converted.size());
    const bool is_whole = iconv(converter, &input, &unread, &output, &room) == 0;
    iconv_close(converter);
    return is_whole ? std::optional(converted.chopped(static_cast<qsizetype>(room))) : std::nullopt;
}

/// Code is mostly ASCII, so UTF-16 shows by its zeros even without a mark.
const char* utf16_of(const QByteArray& bytes) {
    if (bytes.startsWith("\xff\xfe")) return "UTF-16LE";
    if (bytes.startsWith("\xfe\xff")) return "UTF-16BE";
    if (bytes.count('\0') < bytes.size() / 8 + 1) return nullptr;
    return bytes.indexOf('\0') % 2 == 1 ? "UTF-16LE" : "UTF-16BE";
}

}  // namespace

std::optional<DecodedText> decode_text(const QByteArray& bytes) {
    DecodedText decoded{bytes, {nullptr}};
    const char* wide = utf16_of(bytes);
    for (const char* name : {wide, "UTF-8", "GB18030"}) {
        if (const std::optional<QByteArray> text = name != nullptr ? convert(bytes, name, "UTF-8") : std::nullopt) {
            decoded = {*text, {name}};
            break;
        }
    }
    QByteArray& text = decoded.utf8;
    // The compiler would stop at a zero byte and see half a file.
    if (text.contains('\0')) return std::nullopt;
    decoded.encoding.has_mark = text.startsWith(byte_order_mark);
    if (decoded.encoding.has_mark) text.remove(0, 3);
    decoded.encoding.line_end = text.contains("\r\n")                         ? "\r\n"
                                : text.contains('\r') && !text.contains('\n') ? "\r"
                                                                              : "\n";
    // The compiler does not end a line at a lone carriage return, so a first comment would swallow the file.
    text.replace("\r\n", "\n").replace('\r', '\n');
    return decoded;
}

QByteArray encode_text(QByteArray utf8, const TextEncoding& encoding) {
    utf8.replace("\n", encoding.line_end);
    if (encoding.has_mark) utf8.prepend(byte_order_mark);
    return encoding.name != nullptr ? convert(utf8, "UTF-8", encoding.name).value_or(utf8) : utf8;
}

}  // namespace gridlens::files
