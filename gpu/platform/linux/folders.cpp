#include "gpu/platform/folders.h"

#include <sys/statvfs.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace gridlens::platform {

namespace fs = std::filesystem;

fs::path user_cache_folder() {
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache != '\0') return cache;
    const char* home = std::getenv("HOME");
    return home != nullptr ? fs::path(home) / ".cache" : fs::path();
}

fs::path user_data_folder() {
    if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && *data != '\0') return data;
    const char* home = std::getenv("HOME");
    return fs::path(home != nullptr ? home : "/") / ".local/share";
}

fs::path temporary_folder() {
    std::error_code failed;
    const std::string chosen = fs::canonical(fs::temp_directory_path(failed), failed).string();
    const auto is_plain = [](unsigned char c) {
        return c < 128 && (std::isalnum(c) != 0 || std::strchr("/._-", c) != nullptr);
    };
    return !failed && std::ranges::all_of(chosen, is_plain) ? chosen : "/tmp";
}

fs::path make_private_folder(const std::string& prefix) {
    std::string pattern = temporary_folder() / (prefix + "XXXXXX");
    if (mkdtemp(pattern.data()) == nullptr)
        throw fs::filesystem_error("mkdtemp", pattern, std::error_code(errno, std::generic_category()));
    return pattern;
}

bool is_disk_full(int reason) { return reason == ENOSPC || reason == EDQUOT; }

bool can_run_programs_in(const fs::path& folder) {
    struct statvfs mount {};
    return statvfs(folder.c_str(), &mount) != 0 || (mount.f_flag & ST_NOEXEC) == 0;
}

}  // namespace gridlens::platform
