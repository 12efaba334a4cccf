#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace gridlens::platform {

/// Converts text between two encodings, which are named as iconv names them. Returns nothing if the bytes are not valid
/// in `from`, or if `to` lacks one of the characters. Throws `std::system_error` for a name that the system does not
/// know.
std::optional<std::string> convert_text(std::string_view bytes, const std::string& from, const std::string& to);

/// Calls `work` with the C library in the "C" locale, whichever one Qt has set.
void in_plain_locale(const std::function<void()>& work);

}  // namespace gridlens::platform
