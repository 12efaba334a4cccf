#pragma once

#include <filesystem>

namespace gridlens::platform {

/// Where the user's programs keep what they can make again. Empty if the user has no home folder.
std::filesystem::path user_cache_folder();
/// Where they keep what they have installed.
std::filesystem::path user_data_folder();

/// The system's folder for temporary files, by a path that the system's compilers cannot stumble over.
std::filesystem::path temporary_folder();
/// Makes a new folder there, whose name starts with `prefix`, and which only the user can open.
std::filesystem::path make_private_folder(const std::string& prefix);
/// Whether that value of `errno` means that there is no room, on the disk or within the user's quota.
bool is_disk_full(int reason);
/// False on a file system that is mounted so that no program on it may start.
bool can_run_programs_in(const std::filesystem::path& folder);

}  // namespace gridlens::platform
