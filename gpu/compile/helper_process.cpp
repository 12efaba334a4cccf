#include "gpu/compile/helper_process.h"

#include <span>
#include <system_error>
#include <utility>

#include "gpu/model/error.h"

namespace gridlens::compile {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds stop_check_interval(20);

/// Reads into `bytes` from position `filled` on. `filled` is kept up to date, so that an interrupted read can be
/// resumed.
bool receive_rest(const platform::File& socket, std::span<std::byte> bytes, std::size_t& filled,
                  Clock::time_point deadline, const std::stop_token& stop) {
    const bool can_end_early = deadline != Clock::time_point::max() || stop.stop_possible();
    while (filled < bytes.size()) {
        if (stop.stop_requested() || Clock::now() > deadline) return false;
        const auto limit = can_end_early ? std::optional(stop_check_interval) : std::nullopt;
        if (!platform::wait_until_readable({&socket}, limit).front()) continue;
        const std::optional<std::size_t> received = socket.read_some(bytes.subspan(filled));
        if (!received) return false;
        filled += *received;
    }
    return true;
}

}  // namespace

bool Channel::send(const Message& message) const {
    const std::uint64_t size = message.size();
    return socket_.send_all(std::as_bytes(std::span(&size, 1))) && socket_.send_all(std::as_bytes(std::span(message)));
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
    try {
        auto [ours, theirs] = platform::File::socket_pair();
        process_.emplace(
            platform::ProcessSetup{platform::own_program(), {"gridlens", flag}, {{platform::standard_input, &theirs}}});
        channel_.emplace(std::move(ours));
    } catch (const std::system_error& failure) {
        throw Error(ErrorKind::NoCompiler, {failure.code().message()});
    }
}

}  // namespace gridlens::compile
