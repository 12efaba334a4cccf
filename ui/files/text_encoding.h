#pragma once

#include <QByteArray>
#include <array>
#include <optional>
#include <string>

namespace gridlens::files {

/// How a text file is saved.
struct TextEncoding {
    std::string name = "UTF-8";
    bool has_mark = false;
    const char* line_end = "\n";
};

struct DecodedText {
    QByteArray text;  ///< With `\n` for line ends.
    TextEncoding encoding;
    bool is_decoded = true;  ///< If not, `text` has the file's own bytes instead of UTF-8.
};

/// The encodings that the window offers, the likeliest first.
inline constexpr std::array offered_encodings{"GB18030", "Big5",         "Shift-JIS", "Windows-1252",
                                              "EUC-KR",  "Windows-1251", "UTF-8"};

/// In the encoding that the byte order mark names, or else in `encoding`, which is empty for UTF-8. Nothing is guessed.
/// Throws `ErrorKind::UnknownEncoding`.
DecodedText decode_text(const QByteArray& bytes, const std::string& encoding);

/// Returns nothing if the encoding cannot represent one of the text's characters.
std::optional<QByteArray> encode_text(QByteArray utf8, const TextEncoding& encoding);

}  // namespace gridlens::files
