#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

namespace gridlens::compile {

using Message = std::vector<std::uint8_t>;

/// One end of a socket that carries whole messages.
class Channel {
public:
    explicit Channel(int socket) : socket_(socket) {}

    [[nodiscard]] bool send(const Message& message) const;
    /// Nothing if the other end is gone, or the deadline or the stop comes first. The next call then goes on where this
    /// one left off.
    [[nodiscard]] std::optional<Message> receive(
        std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max(),
        const std::stop_token& stop = {});

private:
    struct Incoming {
        std::uint64_t size = 0;
        std::size_t size_filled = 0;
        Message body;
        std::size_t body_filled = 0;
    };

    int socket_;
    Incoming incoming_;
};

/// This program, started again with `flag` and a socket as its standard input. Destruction kills it.
class HelperProcess {
public:
    explicit HelperProcess(const char* flag);
    ~HelperProcess();
    HelperProcess(const HelperProcess&) = delete;
    HelperProcess& operator=(const HelperProcess&) = delete;

    [[nodiscard]] Channel& channel() { return channel_; }

private:
    pid_t process_ = 0;
    int socket_ = -1;
    Channel channel_{-1};
};

}  // namespace gridlens::compile
