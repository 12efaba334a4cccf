#include "gpu/platform/library.h"

#include "gpu/platform/process.h"
#include "gpu/platform/windows/basics.h"

namespace gridlens::platform {
namespace {

std::filesystem::path file_of(HMODULE module) {
    constexpr std::size_t longest_path = 32768;
    std::wstring path(longest_path, L'\0');
    path.resize(GetModuleFileNameW(module, path.data(), path.size()));
    return path;
}

}  // namespace

// A bare name is never looked for in the current folder, which may hold anybody's files.
Library::Library(const std::filesystem::path& path)
    : handle_(path.has_parent_path()
                  ? LoadLibraryExW(absolute(path).make_preferred().c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH)
                  : LoadLibraryExW(path.c_str(), nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32)) {
    if (handle_ != nullptr) return;
    const auto reason = static_cast<int>(GetLastError());
    failure_ = path.string() + ": " + std::system_category().message(reason);
}

void* Library::find(const char* symbol) const {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), symbol));
}

std::filesystem::path Library::path_of(void* function) {
    HMODULE module = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       static_cast<const wchar_t*>(function), &module);
    return file_of(module);
}

std::filesystem::path own_program() { return file_of(nullptr); }

std::filesystem::path own_folder() { return own_program().parent_path(); }

}  // namespace gridlens::platform
