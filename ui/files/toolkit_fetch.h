#pragma once

#include <filesystem>
#include <functional>
#include <stop_token>

#include "gpu/platform/download.h"
#include "ui/files/toolkit_packages.h"

namespace gridlens::files {

struct FetchOptions {
    std::function<void(std::uint64_t)> on_progress{};  ///< Gets the number of bytes so far.
    std::function<decltype(platform::download)> download = platform::download;
};

/// Downloads the packages, checks their hashes, and merges them into `folder` in the layout of an installed toolkit.
/// If that fails or is stopped, the folder stays as it was. Throws `ErrorKind::FetchFailed` or `Cancelled`.
void fetch_packages(const std::vector<ToolkitPackage>& packages, const std::filesystem::path& folder,
                    const FetchOptions& options, const std::stop_token& stop);

/// Fetches all that this machine needs to build whole programs into the user's own folder, where the next compile finds
/// it.
void fetch_toolkit(const FetchOptions& options, const std::stop_token& stop);

}  // namespace gridlens::files
