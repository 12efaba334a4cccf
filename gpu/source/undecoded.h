#pragma once

#include <optional>
#include <string>

#include "gpu/model/scenario.h"

// A file that cannot be decoded is passed to the compiler byte for byte. These functions deal with such files.
namespace gridlens::source {

/// The name of the first text that is not UTF-8: the source's own, or a header's.
std::optional<std::string> undecoded_file(const Source& source);

/// In GBK, Big5 and Shift-JIS, a character can end in the byte of a backslash. At the end of a comment, the compiler
/// would then take the next line for a comment too. Throws `ErrorKind::AmbiguousEncoding`.
void refuse_ambiguous_comments(const Source& source);

}  // namespace gridlens::source
