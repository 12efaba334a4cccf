#include "gpu/platform/process.h"

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <system_error>

namespace gridlens::platform {
namespace {

/// As `exec` takes them, with a null at the end.
std::vector<char*> as_pointers(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

std::vector<std::string> own_environment_with(const std::map<std::string, std::string>& changes) {
    std::vector<std::string> settings;
    for (char** setting = environ; *setting != nullptr; ++setting)
        if (const std::string text(*setting); !changes.contains(text.substr(0, text.find('='))))
            settings.push_back(text);
    for (const auto& [name, value] : changes) settings.emplace_back(name).append("=").append(value);
    return settings;
}

}  // namespace

Process::Process(ProcessSetup setup) : has_own_group_(setup.has_own_group) {
    std::vector<std::string> environment = own_environment_with(setup.environment);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const auto& [number, file] : setup.files)
        posix_spawn_file_actions_adddup2(&actions, file->descriptor(), number);
    if (!setup.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, setup.folder.c_str());
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    if (has_own_group_) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int failure = posix_spawnp(&id_, setup.program.c_str(), &actions, &attributes,
                                     as_pointers(setup.arguments).data(), as_pointers(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) throw std::system_error(failure, std::generic_category());
}

Process::~Process() {
    if (!status_)
        kill_and_wait();
    else if (has_own_group_)
        ::kill(-id_, SIGKILL);
}

void Process::limit(std::uint64_t memory_bytes, std::uint64_t file_bytes, std::chrono::seconds processor_time) const {
    for (const auto& [resource, most] : {std::pair(RLIMIT_DATA, memory_bytes), std::pair(RLIMIT_FSIZE, file_bytes),
                                         std::pair(RLIMIT_CPU, static_cast<std::uint64_t>(processor_time.count()))}) {
        const rlimit bound{most, most};
        prlimit(id_, resource, &bound, nullptr);
    }
}

std::optional<ExitStatus> Process::exit_status() {
    if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) != 0)
        status_ = ExitStatus{WEXITSTATUS(status), WIFSIGNALED(status) ? WTERMSIG(status) : 0};
    return status_;
}

ExitStatus Process::wait() {
    // This leaves the status for `exit_status` to collect.
    for (siginfo_t ended{}; !exit_status();) waitid(P_PID, id_, &ended, WEXITED | WNOWAIT);
    return *status_;
}

void Process::ask_to_end() {
    if (!exit_status()) ::kill(id_, SIGTERM);
}

void Process::kill() {
    if (!exit_status()) ::kill(id_, SIGKILL);
}

void Process::kill_and_wait() const {
    if (has_own_group_) ::kill(-id_, SIGKILL);
    ::kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
}

std::filesystem::path own_program() { return "/proc/self/exe"; }

int own_process_id() { return getpid(); }

void limit_own_memory(std::uint64_t bytes) {
    const rlimit bound{bytes, bytes};
    setrlimit(RLIMIT_DATA, &bound);
}

void end_own_process_after(std::chrono::seconds time) { alarm(time.count()); }

}  // namespace gridlens::platform
