#include "gpu/platform/process.h"

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <system_error>

#include "gpu/platform/linux/handle.h"

namespace gridlens::platform {
namespace {

/// As `exec` takes them, with a null at the end.
std::vector<char*> as_pointers(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

std::vector<std::string> environment_for(const ProcessSetup& setup) {
    std::vector<std::string> settings;
    for (char** setting = environ; *setting != nullptr; ++setting) {
        const std::string text(*setting);
        const std::string name = text.substr(0, text.find('='));
        if (!setup.environment.contains(name) && std::ranges::count(setup.removed_settings, name) == 0)
            settings.push_back(text);
    }
    for (const auto& [name, value] : setup.environment) settings.emplace_back(name).append("=").append(value);
    return settings;
}

}  // namespace

struct Process::Handle {
    pid_t id = 0;
    bool has_own_group = false;
};

Process::Process(ProcessSetup setup) : handle_(std::make_unique<Handle>(Handle{0, setup.has_own_group})) {
    std::vector<std::string> environment = environment_for(setup);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const auto& [number, file] : setup.files)
        posix_spawn_file_actions_adddup2(&actions, descriptor_of(*file), number);
    if (!setup.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, setup.folder.c_str());
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    if (handle_->has_own_group) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int failure = posix_spawnp(&handle_->id, setup.program.c_str(), &actions, &attributes,
                                     as_pointers(setup.arguments).data(), as_pointers(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) throw std::system_error(failure, std::generic_category());
}

Process::~Process() {
    if (!status_)
        kill_and_wait();
    else if (handle_->has_own_group)
        ::kill(-handle_->id, SIGKILL);
}

void Process::limit(std::uint64_t memory_bytes, std::uint64_t file_bytes, std::chrono::seconds processor_time) const {
    for (const auto& [resource, most] : {std::pair(RLIMIT_DATA, memory_bytes), std::pair(RLIMIT_FSIZE, file_bytes),
                                         std::pair(RLIMIT_CPU, static_cast<std::uint64_t>(processor_time.count()))}) {
        const rlimit bound{most, most};
        prlimit(handle_->id, resource, &bound, nullptr);
    }
}

std::optional<ExitStatus> Process::exit_status() {
    if (int status = 0; !status_ && waitpid(handle_->id, &status, WNOHANG) != 0)
        status_ = ExitStatus{WEXITSTATUS(status), WIFSIGNALED(status) ? WTERMSIG(status) : 0};
    return status_;
}

ExitStatus Process::wait() {
    // This leaves the status for `exit_status` to collect.
    for (siginfo_t ended{}; !exit_status();) waitid(P_PID, handle_->id, &ended, WEXITED | WNOWAIT);
    return *status_;
}

void Process::ask_to_end() {
    if (!exit_status()) ::kill(handle_->id, SIGTERM);
}

void Process::kill() {
    if (!exit_status()) ::kill(handle_->id, SIGKILL);
}

void Process::kill_and_wait() const {
    if (handle_->has_own_group) ::kill(-handle_->id, SIGKILL);
    ::kill(handle_->id, SIGKILL);
    waitpid(handle_->id, nullptr, 0);
}

std::filesystem::path own_program() { return "/proc/self/exe"; }

std::filesystem::path own_folder() {
    std::error_code unknown;
    return std::filesystem::read_symlink(own_program(), unknown).parent_path();
}

int own_process_id() { return getpid(); }

void limit_own_memory(std::uint64_t bytes) {
    const rlimit bound{bytes, bytes};
    setrlimit(RLIMIT_DATA, &bound);
}

void end_own_process_after(std::chrono::seconds time) { alarm(time.count()); }

}  // namespace gridlens::platform
