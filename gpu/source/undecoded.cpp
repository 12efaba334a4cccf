#include "gpu/source/undecoded.h"

#include <algorithm>
#include <bit>
#include <sstream>

#include "gpu/model/error.h"

namespace gridlens::source {
namespace {

bool is_utf8(std::string_view text) {
    int continuation_bytes = 0;
    for (const unsigned char byte : text) {
        const int ones = std::countl_one(byte);
        if ((ones == 1) != (continuation_bytes != 0) || byte == 0xc0 || byte == 0xc1 || byte > 0xf4) return false;
        continuation_bytes = ones == 1 ? continuation_bytes - 1 : std::max(ones - 1, 0);
    }
    return continuation_bytes == 0;
}

void refuse_ambiguous_comments_in(const std::string& name, const std::string& text) {
    const bool is_decoded = is_utf8(text);
    std::istringstream lines(text);
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        line.erase(line.find_last_not_of(" \t") + 1);
        if (!line.ends_with('\\') || line.find("//") == std::string::npos) continue;
        // An editor shows U+FFFD for a byte that it could not read, and keeps that once the text is edited.
        if (is_decoded ? line.ends_with("\xef\xbf\xbd\\") : (line[line.size() - 2] & 0x80) != 0)
            throw Error(ErrorKind::AmbiguousEncoding, {name, std::to_string(number)});
    }
}

}  // namespace

std::optional<std::string> undecoded_file(const Source& source) {
    if (!is_utf8(source.text)) return source.name;
    for (const auto& [name, text] : source.headers)
        if (!is_utf8(text)) return name;
    return std::nullopt;
}

void refuse_ambiguous_comments(const Source& source) {
    refuse_ambiguous_comments_in(source.name, source.text);
    for (const auto& [name, text] : source.headers) refuse_ambiguous_comments_in(name, text);
}

}  // namespace gridlens::source
