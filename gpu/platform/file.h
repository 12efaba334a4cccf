#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

// Nothing outside this folder calls the operating system. Its headers are the same for all systems, and each system has
// a folder of sources. What fails to open or start here throws `std::system_error`.
namespace gridlens::platform {

/// Owns an open file, pipe or socket. A child process gets only those that its `ProcessSetup` names.
class File {
public:
    /// What the system needs to use it.
    struct Handle;

    File() = default;
    explicit File(std::shared_ptr<Handle> handle) : handle_(std::move(handle)) {}

    static File open_to_read(const std::filesystem::path& path);
    /// Only the user may read it.
    static File create(const std::filesystem::path& path);
    static File empty_input();
    static File standard_input();
    /// A file that lies in memory and has no name, for two processes to share.
    static File shared_memory();
    /// Two connected ends, each of which can send and receive. The second is for a child process.
    static std::pair<File, File> socket_pair();
    /// The end to read, which never blocks, and the end to write.
    static std::pair<File, File> pipe();

    void close() { handle_.reset(); }
    /// Null once it is closed.
    [[nodiscard]] Handle* handle() const { return handle_.get(); }

    /// How many bytes came, which may be none for now. Nothing once the other end is closed.
    [[nodiscard]] std::optional<std::size_t> read_some(std::span<std::byte> into) const;
    /// For a socket. False if the other end is closed.
    [[nodiscard]] bool send_all(std::span<const std::byte> bytes) const;
    /// Both return how many bytes were moved.
    [[nodiscard]] std::size_t read_at(std::uint64_t offset, std::span<std::byte> into) const;
    [[nodiscard]] std::size_t write_at(std::uint64_t offset, std::span<const std::byte> bytes) const;

private:
    std::shared_ptr<Handle> handle_;
};

/// Waits until one of the files can be read, or without a limit for ever. Says of each whether it can.
std::vector<bool> wait_until_readable(const std::vector<const File*>& files,
                                      std::optional<std::chrono::milliseconds> limit);

}  // namespace gridlens::platform
