#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace gridlens::platform {

/// Fetches `url` with the system's own library, and so with its proxy and its certificates. `take` gets the bytes as
/// they come, and an empty piece now and then. If it returns false, the download ends early. Throws
/// `std::runtime_error` with the reason if the download fails.
void download(const std::string& url, const std::function<bool(std::string_view)>& take);

}  // namespace gridlens::platform
