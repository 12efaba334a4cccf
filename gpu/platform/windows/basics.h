#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <memory>
#include <span>
#include <system_error>
#include <vector>

#include "gpu/platform/file.h"

// What the sources for Windows share. All narrow text is UTF-8: the program's manifest asks for that, and
// `paths.cpp` sees to it for `std::filesystem`.
namespace gridlens::platform {

[[noreturn]] inline void throw_last_error() {
    const DWORD code = GetLastError();
    if (code == ERROR_DISK_FULL || code == ERROR_HANDLE_DISK_FULL)
        throw std::system_error(ENOSPC, std::generic_category());
    throw std::system_error(static_cast<int>(code), std::system_category());
}

/// Unlike a `path`, this takes any bytes.
inline std::wstring wide(const std::string& text) {
    std::wstring converted(text.size(), L'\0');
    converted.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), text.size(), converted.data(), converted.size()));
    return converted;
}

using OwnedHandle = std::shared_ptr<void>;

/// Takes over what a function of the system's has returned, or throws the reason why that failed.
inline OwnedHandle owned_handle(HANDLE handle) {
    if (handle == nullptr || handle == INVALID_HANDLE_VALUE) throw_last_error();
    return {handle, CloseHandle};
}

inline OwnedHandle new_event() { return owned_handle(CreateEventW(nullptr, TRUE, FALSE, nullptr)); }

/// Windows cannot wait until a pipe can be read, only until a read has ended. So our end of a pipe reads ahead, and its
/// `event` is set once those bytes have come or the other end is closed.
struct File::Handle {
    Handle(OwnedHandle open, bool reads_ahead);
    ~Handle();
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;

    /// Starts a read if none is under way. Returns whether there are bytes to take, or the other end is closed.
    bool poll();

    OwnedHandle system;
    OwnedHandle event;  ///< Null unless it reads ahead.
    OVERLAPPED reading{};
    bool is_reading = false, has_ended = false;
    std::vector<std::byte> buffer;
    std::span<const std::byte> unread;
};

}  // namespace gridlens::platform
