#include "gpu/compile/helper_process.h"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <span>
#include <string>
#include <utility>

#include "gpu/model/error.h"

namespace gridlens::compile {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int poll_milliseconds = 20;

bool send_all(int socket, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return false;
        if (sent > 0) bytes = bytes.subspan(sent);
    }
    return true;
}

/// Fills `bytes` from `filled` on, which counts what has come even if the rest does not.
bool receive_rest(int socket, std::span<std::byte> bytes, std::size_t& filled, Clock::time_point deadline,
                  const std::stop_token& stop) {
    const bool can_end_early = deadline != Clock::time_point::max() || stop.stop_possible();
    while (filled < bytes.size()) {
        if (stop.stop_requested() || Clock::now() > deadline) return false;
        pollfd waiting{socket, POLLIN, 0};
        if (poll(&waiting, 1, can_end_early ? poll_milliseconds : -1) <= 0) continue;
        const ssize_t received = recv(socket, &bytes[filled], bytes.size() - filled, 0);
        if (received == 0 || (received < 0 && errno != EINTR)) return false;
        if (received > 0) filled += received;
    }
    return true;
}

}  // namespace

bool Channel::send(const Message& message) const {
    const std::uint64_t size = message.size();
    return send_all(socket_, std::as_bytes(std::span(&size, 1))) &&
           send_all(socket_, std::as_bytes(std::span(message)));
}

std::optional<Message> Channel::receive(Clock::time_point deadline, const std::stop_token& stop) {
    auto& [size, size_filled, body, body_filled] = incoming_;
    if (!receive_rest(socket_, std::as_writable_bytes(std::span(&size, 1)), size_filled, deadline, stop))
        return std::nullopt;
    body.resize(size);
    if (!receive_rest(socket_, std::as_writable_bytes(std::span(body)), body_filled, deadline, stop))
        return std::nullopt;
    return std::exchange(incoming_, {}).body;
}

HelperProcess::HelperProcess(const char* flag) {
    std::array<int, 2> sockets{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0)
        throw Error(Problem::NoCompiler, {std::strerror(errno)});
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, sockets[1], STDIN_FILENO);
    std::string name = "gridlens";
    std::string argument = flag;
    const std::array<char*, 3> arguments{name.data(), argument.data(), nullptr};
    const int failure = posix_spawn(&process_, "/proc/self/exe", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(sockets[1]);
    socket_ = sockets[0];
    channel_ = Channel(socket_);
    if (failure == 0) return;
    close(socket_);
    throw Error(Problem::NoCompiler, {std::strerror(failure)});
}

HelperProcess::~HelperProcess() {
    close(socket_);
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
}

}  // namespace gridlens::compile
