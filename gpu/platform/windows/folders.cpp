#include "gpu/platform/folders.h"

#include <random>

#include "gpu/platform/windows/basics.h"

namespace gridlens::platform {

namespace fs = std::filesystem;

fs::path user_cache_folder() { return user_data_folder(); }

fs::path user_data_folder() {
    const wchar_t* local = _wgetenv(L"LOCALAPPDATA");
    return local != nullptr ? local : temporary_folder();
}

// No tool is started through a shell here, so any characters will do.
fs::path temporary_folder() {
    std::wstring path(MAX_PATH + 1, L'\0');
    path.resize(GetTempPathW(path.size(), path.data()));
    return fs::path(path).parent_path();
}

// The temporary folder is the user's own.
fs::path make_private_folder(const std::string& prefix) {
    for (std::random_device random;;)
        if (fs::path folder = temporary_folder() / (prefix + std::to_string(random())); fs::create_directory(folder))
            return folder;
}

bool is_disk_full(int reason) { return reason == ENOSPC; }

bool can_run_programs_in(const fs::path& /*folder*/) { return true; }

}  // namespace gridlens::platform
