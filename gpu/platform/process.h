#pragma once

#include <map>
#include <string>

#include "gpu/platform/file.h"

namespace gridlens::platform {

// The numbers under which a process has its standard streams.
constexpr int standard_input = 0, standard_output = 1, standard_error = 2;

struct ProcessSetup {
    std::filesystem::path program;       ///< A bare name is looked for in `PATH`.
    std::vector<std::string> arguments;  ///< The first is the name that the process sees as its own.
    /// By the number under which the process gets them. It shares the standard streams that are left out. Windows has
    /// no such numbers, so there the handle of file 200 is in the setting `GRIDLENS_FILE_200`.
    std::map<int, const File*> files{};
    std::filesystem::path folder{};                    ///< To work in; empty for ours.
    std::map<std::string, std::string> environment{};  ///< Replaces these settings of ours.
    std::vector<std::string> removed_settings{};
    /// Whether killing it also kills what it has started. Such a process cannot read from the terminal.
    bool has_own_group = false;
};

struct ExitStatus {
    int code = 0;
    int signal = 0;  ///< The one that killed it, or zero. On Windows, the one that stands for its exception.
};

/// A child process, started without a shell. Destruction kills it.
class Process {
public:
    explicit Process(ProcessSetup setup);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// The processes that it starts from now on inherit these limits.
    void limit(std::uint64_t memory_bytes, std::uint64_t file_bytes, std::chrono::seconds processor_time) const;
    /// Nothing while it runs. This never waits.
    std::optional<ExitStatus> exit_status();
    ExitStatus wait();
    /// The process can catch this: as a signal, or on Windows as the event that `GRIDLENS_END_EVENT` names.
    void ask_to_end();
    /// Kills the process alone, without waiting.
    void kill();
    /// Kills it with its group, and waits for that. Safe from any thread.
    void kill_and_wait() const;

private:
    struct Handle;

    std::unique_ptr<Handle> handle_;
    std::optional<ExitStatus> status_;
};

// The rest is about this process itself.

/// A path that starts this program again, even if its file has been replaced since.
std::filesystem::path own_program();
std::filesystem::path own_folder();
int own_process_id();
void limit_own_memory(std::uint64_t bytes);
/// Guards against becoming an orphan that never ends: the process is killed after that time, unless this is called
/// again first. Zero calls it off.
void end_own_process_after(std::chrono::seconds time);

}  // namespace gridlens::platform
