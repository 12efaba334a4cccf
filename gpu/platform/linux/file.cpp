#include "gpu/platform/file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "gpu/platform/linux/handle.h"

namespace gridlens::platform {
namespace {

int checked(int result) {
    if (result < 0) throw std::system_error(errno, std::generic_category());
    return result;
}

File owning(int descriptor) { return File(std::make_shared<File::Handle>(checked(descriptor))); }

}  // namespace

File File::standard_input() { return owning(STDIN_FILENO); }

File File::open_to_read(const std::filesystem::path& path) { return owning(open(path.c_str(), O_RDONLY | O_CLOEXEC)); }

File File::create(const std::filesystem::path& path) {
    return owning(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR));
}

File File::empty_input() { return open_to_read("/dev/null"); }

File File::shared_memory() { return owning(memfd_create("gridlens", MFD_CLOEXEC)); }

std::pair<File, File> File::socket_pair() {
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()));
    return {owning(ends[0]), owning(ends[1])};
}

std::pair<File, File> File::pipe() {
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC));
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    return {owning(ends[0]), owning(ends[1])};
}

std::optional<std::size_t> File::read_some(std::span<std::byte> into) const {
    const ssize_t bytes = read(descriptor_of(*this), into.data(), into.size());
    if (bytes > 0) return bytes;
    return bytes < 0 && (errno == EINTR || errno == EAGAIN) ? std::optional<std::size_t>(0) : std::nullopt;
}

bool File::send_all(std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = send(descriptor_of(*this), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return false;
        if (sent > 0) bytes = bytes.subspan(sent);
    }
    return true;
}

std::size_t File::read_at(std::uint64_t offset, std::span<std::byte> into) const {
    return std::max<ssize_t>(pread(descriptor_of(*this), into.data(), into.size(), static_cast<off_t>(offset)), 0);
}

std::size_t File::write_at(std::uint64_t offset, std::span<const std::byte> bytes) const {
    return std::max<ssize_t>(pwrite(descriptor_of(*this), bytes.data(), bytes.size(), static_cast<off_t>(offset)), 0);
}

std::vector<bool> wait_until_readable(const std::vector<const File*>& files,
                                      std::optional<std::chrono::milliseconds> limit) {
    std::vector<pollfd> waiting(files.size());
    std::ranges::transform(files, waiting.begin(), [](const File* file) {
        return pollfd{descriptor_of(*file), POLLIN, 0};
    });
    poll(waiting.data(), waiting.size(), limit ? static_cast<int>(limit->count()) : -1);
    std::vector<bool> readable(files.size());
    for (std::size_t index = 0; index < files.size(); ++index) readable[index] = waiting[index].revents != 0;
    return readable;
}

}  // namespace gridlens::platform
