#pragma once

#include <functional>
#include <span>

#include "gpu/platform/process.h"
#include "gpu/record/executable.h"
#include "gpu/record/host_program.h"
#include "gpu/record/invocation.h"
#include "gpu/record/stand_in/commands.h"
#include "gpu/record/transcript.h"

namespace gridlens::record {

/// The running program, which the destructor kills. A function that waits for a message from it throws `Cancelled` if
/// a stop is requested, and `Ended` if the program has ended.
class ProgramProcess : public HostProgram {
public:
    struct Ended : std::exception {};
    struct ExitInfo {
        int code = 0, signal = 0;
        protocol::CrashReport crash_report{};
    };

    /// What it prints goes into `transcript`, unless it has the terminal. `while_waiting` is called now and then.
    ProgramProcess(const Executable& executable, const Invocation& invocation, Transcript& transcript,
                   std::stop_token stop, std::function<void()> while_waiting);

    protocol::RequestPacket next_request();
    void end_call(const protocol::EndCall& end) { send(end); }

    bool read(Address address, std::span<std::byte> into, Word rows, Word pitch) override;
    bool write(Address address, std::span<const std::byte> from, Word rows, Word pitch) override;
    bool map(Address address, Word bytes) override { return execute(protocol::MapMemory{address, bytes}); }
    void unmap(Address address, Word bytes) override { execute(protocol::UnmapMemory{address, bytes}); }
    void protect(Address address, Word bytes, protocol::PageProtection protection) override {
        execute(protocol::ProtectMemory{address, bytes, protection});
    }
    void print(std::string_view text, bool is_error) override;

    /// Collects the exit status and the remaining output, once `Ended` has been thrown.
    ExitInfo wait_for_end();
    /// Ends the program, after giving it a moment to leave a report of where it was.
    ExitInfo terminate();

private:
    void start(const Executable& executable, const Invocation& invocation);
    void send(const protocol::AnyCommand& command);
    /// Has the program carry out the command, and returns whether it could.
    bool execute(const protocol::AnyCommand& command);
    void receive(std::span<std::byte> into);
    /// Collects the program's output while it waits, and returns whether the socket can be read.
    bool poll_once(std::chrono::milliseconds limit);
    bool drain(platform::File& pipe, std::string& text);

    Transcript& transcript_;
    std::stop_token stop_;
    std::function<void()> while_waiting_;
    platform::File socket_, shared_file_, output_, error_output_;
    std::optional<platform::Process> process_;
};

}  // namespace gridlens::record
