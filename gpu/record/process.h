#pragma once

#include <sys/types.h>

#include <functional>
#include <span>

#include "gpu/record/executable.h"
#include "gpu/record/invocation.h"
#include "gpu/record/peer.h"
#include "gpu/record/transcript.h"

namespace gridlens::record {

/// Closes what it holds.
class Descriptor {
public:
    Descriptor() = default;
    ~Descriptor() { reset(); }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    void reset(int number = -1);
    [[nodiscard]] int get() const { return number_; }

private:
    int number_ = -1;
};

/// The running program. Destruction kills it. Whatever waits for it throws `Cancelled` at a stop, and `Ended` once the
/// program has.
class Process : public Peer {
public:
    struct Ended : std::exception {};
    struct Ending {
        int code = 0, signal = 0;
        protocol::LastWords last_words{};
    };

    /// What it prints goes into `transcript`, unless it has the terminal. `while_waiting` is called now and then.
    Process(const Executable& executable, const Invocation& invocation, Transcript& transcript, std::stop_token stop,
            std::function<void()> while_waiting);
    ~Process() override;

    protocol::Request next_request();
    void answer(const protocol::Order& order);

    bool read(Word address, std::span<std::byte> into, Word rows, Word pitch) override;
    bool write(Word address, std::span<const std::byte> from, Word rows, Word pitch) override;
    bool map(Word address, Word bytes) override { return order({protocol::Task::Map, 0, 0, {address, bytes}}); }
    void unmap(Word address, Word bytes) override { order({protocol::Task::Unmap, 0, 0, {address, bytes}}); }
    void protect(Word address, Word bytes, protocol::Protection protection) override {
        order({protocol::Task::Protect, 0, 0, {address, bytes, static_cast<Word>(protection)}});
    }
    void print(std::string_view text, bool is_error) override;

    /// After `Ended`.
    Ending wait_for_end();
    /// Gives it a moment to say where it was.
    Ending terminate();

private:
    void start(const Executable& executable, const Invocation& invocation, int far_socket);
    bool order(const protocol::Order& order);
    void receive(std::span<std::byte> into);
    /// Takes in its output meanwhile. True if the socket has something to say.
    bool poll_once(int milliseconds);
    bool drain(Descriptor& pipe, std::string& text);
    bool has_exited();
    template <class Move>
    bool in_pieces(Word address, std::size_t bytes, Word rows, Word pitch, Move move);

    Transcript& transcript_;
    std::stop_token stop_;
    std::function<void()> while_waiting_;
    Descriptor socket_, memory_, output_, error_output_;
    pid_t process_ = 0;
    bool has_own_group_;
    std::optional<int> status_;
};

}  // namespace gridlens::record
