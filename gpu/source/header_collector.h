#pragma once

#include <filesystem>
#include <functional>

#include "gpu/model/scenario.h"

namespace gridlens::source {

/// Gives the text of the header at that path.
using HeaderReader = std::function<std::string(const std::filesystem::path&)>;

/// Follows a source's `#include`s through its folders as a compiler does, and copies the headers into the source. Each
/// file is read once.
Source with_headers_copied(Source source, const HeaderReader& read);

/// The same for headers that need no decoding.
Source with_headers_copied(Source source);

}  // namespace gridlens::source
