#pragma once

#include <QByteArray>
#include <optional>

namespace gridlens::files {

/// How a text file is saved.
struct TextEncoding {
    /// As `iconv` names it. Null where the bytes are in none that is known, and are passed on as they are.
    const char* name = "UTF-8";
    bool has_mark = false;
    const char* line_end = "\n";
};

struct DecodedText {
    QByteArray utf8;  ///< With `\n` for line ends.
    TextEncoding encoding;
};

/// UTF-8, UTF-16 or GB18030, which takes in GBK. Nothing for what is no text.
std::optional<DecodedText> decode_text(const QByteArray& bytes);

/// As UTF-8 where the text cannot be put into that encoding.
QByteArray encode_text(QByteArray utf8, const TextEncoding& encoding);

}  // namespace gridlens::files
