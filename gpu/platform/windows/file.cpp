#include "gpu/platform/file.h"

#include <algorithm>
#include <atomic>

#include "gpu/platform/folders.h"
#include "gpu/platform/windows/basics.h"

namespace gridlens::platform {
namespace {

constexpr DWORD pipe_buffer_bytes = 1 << 16;
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

File open_file(const std::filesystem::path& path, DWORD access, DWORD disposition, DWORD flags = 0) {
    return File(std::make_shared<File::Handle>(
        owned_handle(CreateFileW(path.c_str(), access, share_all, nullptr, disposition, flags, nullptr)), false));
}

std::wstring unused_name() {
    static std::atomic<unsigned> count = 0;
    return L"gridlens-" + std::to_wstring(GetCurrentProcessId()) + L'-' + std::to_wstring(GetTickCount64()) + L'-' +
           std::to_wstring(++count);
}

/// The pipe has one instance, which is taken at once, so no other process can connect to it.
std::pair<File, File> connected_pipe(DWORD own_access, DWORD other_access) {
    const std::wstring name = LR"(\\.\pipe\)" + unused_name();
    OwnedHandle own = owned_handle(CreateNamedPipeW(
        name.c_str(), own_access | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, 1, pipe_buffer_bytes, pipe_buffer_bytes, 0, nullptr));
    return {File(std::make_shared<File::Handle>(std::move(own), true)), open_file(name, other_access, OPEN_EXISTING)};
}

OVERLAPPED at_offset(std::uint64_t offset) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return place;
}

}  // namespace

File::Handle::Handle(OwnedHandle open, bool reads_ahead) : system(std::move(open)) {
    if (!reads_ahead) return;
    event = new_event();
    buffer.resize(pipe_buffer_bytes);
}

File::Handle::~Handle() {
    if (!is_reading) return;
    CancelIoEx(system.get(), &reading);
    DWORD bytes = 0;
    GetOverlappedResult(system.get(), &reading, &bytes, TRUE);
}

bool File::Handle::poll() {
    if (!event || !unread.empty() || has_ended) return true;
    if (!is_reading) {
        reading = {};
        reading.hEvent = event.get();
        is_reading = ReadFile(system.get(), buffer.data(), buffer.size(), nullptr, &reading) ||
                     GetLastError() == ERROR_IO_PENDING;
        has_ended = !is_reading;
    }
    if (is_reading && HasOverlappedIoCompleted(&reading)) {
        DWORD bytes = 0;
        has_ended = !GetOverlappedResult(system.get(), &reading, &bytes, FALSE);
        is_reading = false;
        unread = std::span(buffer).first(bytes);
    }
    return !is_reading;
}

File File::open_to_read(const std::filesystem::path& path) { return open_file(path, GENERIC_READ, OPEN_EXISTING); }

// A file takes its permissions from its folder, and the user's folders are the user's alone.
File File::create(const std::filesystem::path& path) { return open_file(path, GENERIC_WRITE, CREATE_ALWAYS); }

File File::empty_input() { return open_to_read("NUL"); }

File File::standard_input() {
    return File(std::make_shared<Handle>(owned_handle(GetStdHandle(STD_INPUT_HANDLE)), false));
}

// Windows keeps a temporary file in its cache for as long as there is room.
File File::shared_memory() {
    return open_file(temporary_folder() / unused_name(), GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                     FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
}

std::pair<File, File> File::socket_pair() { return connected_pipe(PIPE_ACCESS_DUPLEX, GENERIC_READ | GENERIC_WRITE); }

std::pair<File, File> File::pipe() { return connected_pipe(PIPE_ACCESS_INBOUND, GENERIC_WRITE | FILE_READ_ATTRIBUTES); }

std::optional<std::size_t> File::read_some(std::span<std::byte> into) const {
    if (!handle_) return std::nullopt;
    if (!handle_->event) {
        DWORD bytes = 0;
        const bool has_read =
            ReadFile(handle_->system.get(), into.data(), std::min<std::size_t>(into.size(), MAXLONG), &bytes, nullptr);
        return has_read && bytes != 0 ? std::optional<std::size_t>(bytes) : std::nullopt;
    }
    if (handle_->poll() && handle_->has_ended) return std::nullopt;
    const std::size_t bytes = std::min(into.size(), handle_->unread.size());
    std::copy_n(handle_->unread.begin(), bytes, into.begin());
    handle_->unread = handle_->unread.subspan(bytes);
    return bytes;
}

bool File::send_all(std::span<const std::byte> bytes) const {
    if (!handle_) return false;
    const HANDLE pipe = handle_->system.get();
    const OwnedHandle written = new_event();
    while (!bytes.empty()) {
        OVERLAPPED writing{};
        writing.hEvent = written.get();
        DWORD sent = 0;
        if (!WriteFile(pipe, bytes.data(), std::min<std::size_t>(bytes.size(), MAXLONG), &sent, &writing) &&
            (GetLastError() != ERROR_IO_PENDING || !GetOverlappedResult(pipe, &writing, &sent, TRUE)))
            return false;
        bytes = bytes.subspan(sent);
    }
    return true;
}

std::size_t File::read_at(std::uint64_t offset, std::span<std::byte> into) const {
    OVERLAPPED place = at_offset(offset);
    DWORD moved = 0;
    return ReadFile(handle_->system.get(), into.data(), into.size(), &moved, &place) ? moved : 0;
}

std::size_t File::write_at(std::uint64_t offset, std::span<const std::byte> bytes) const {
    OVERLAPPED place = at_offset(offset);
    DWORD moved = 0;
    return WriteFile(handle_->system.get(), bytes.data(), bytes.size(), &moved, &place) ? moved : 0;
}

std::vector<bool> wait_until_readable(const std::vector<const File*>& files,
                                      std::optional<std::chrono::milliseconds> limit) {
    const auto poll_all = [&] {
        std::vector<bool> readable;
        for (const File* file : files) readable.push_back(file->handle() != nullptr && file->handle()->poll());
        return readable;
    };
    if (std::vector<bool> readable = poll_all(); std::ranges::count(readable, true) != 0) return readable;
    std::vector<HANDLE> events;
    for (const File* file : files)
        if (file->handle() != nullptr) events.push_back(file->handle()->event.get());
    const DWORD milliseconds = limit ? static_cast<DWORD>(limit->count()) : INFINITE;
    if (events.empty())
        Sleep(milliseconds);
    else
        WaitForMultipleObjects(events.size(), events.data(), FALSE, milliseconds);
    return poll_all();
}

}  // namespace gridlens::platform
