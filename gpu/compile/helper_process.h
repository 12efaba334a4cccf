#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include "gpu/platform/process.h"

namespace gridlens::compile {

using Message = std::vector<std::uint8_t>;

/// One end of a socket that carries whole messages.
class Channel {
public:
    explicit Channel(platform::File socket) : socket_(std::move(socket)) {}

    [[nodiscard]] bool send(const Message& message) const;
    /// Returns nothing if the other end is gone, or if the deadline or a stop request comes first. A partly received
    /// message is kept, and the next call continues it.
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

    platform::File socket_;
    Incoming incoming_;
};

/// This program, started again with `flag` and a socket as its standard input. Destruction kills it.
class HelperProcess {
public:
    /// Throws `ErrorKind::NoCompiler`.
    explicit HelperProcess(const char* flag);

    [[nodiscard]] Channel& channel() { return *channel_; }

private:
    std::optional<platform::Process> process_;
    std::optional<Channel> channel_;
};

}  // namespace gridlens::compile
