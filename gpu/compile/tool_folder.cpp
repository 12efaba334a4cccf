#include "gpu/compile/tool_folder.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fstream>
#include <mutex>
#include <set>
#include <sstream>
#include <thread>

#include "gpu/model/error.h"

namespace gridlens::compile {
namespace {

namespace fs = std::filesystem;

constexpr const char* log_name = "log.txt";
constexpr rlim_t tool_memory_bytes = rlim_t{3} << 30;
constexpr rlim_t tool_file_bytes = rlim_t{1} << 30;

/// What is to be cleared away if this process is interrupted.
struct Leftovers {
    std::mutex mutex;
    std::set<fs::path> folders;
    std::set<pid_t> tools;
};

Leftovers& leftovers() {
    static Leftovers all;
    return all;
}

fs::path plain_temporary_folder() {
    std::error_code failed;
    const std::string chosen = fs::canonical(fs::temp_directory_path(failed), failed).string();
    const auto is_plain = [](unsigned char c) {
        return c < 128 && (std::isalnum(c) != 0 || std::strchr("/._-", c) != nullptr);
    };
    return !failed && std::ranges::all_of(chosen, is_plain) ? chosen : "/tmp";
}

/// The user's own, but with messages that can be read back, and scratch files that go with the folder.
std::vector<std::string> tool_environment(const fs::path& folder) {
    std::vector<std::string> settings{"LC_ALL=C", "TMPDIR=" + folder.string(), "PWD=" + folder.string()};
    for (char** setting = environ; *setting != nullptr; ++setting)
        if (const std::string_view text(*setting);
            !text.starts_with("LC_ALL=") && !text.starts_with("TMPDIR=") && !text.starts_with("PWD="))
            settings.emplace_back(text);
    return settings;
}

pid_t start(std::vector<std::string>& command, const fs::path& folder) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log_name, O_WRONLY | O_CREAT | O_TRUNC,
                                     S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    std::vector<std::string> settings = tool_environment(folder);
    pid_t process = 0;
    const int failure = posix_spawnp(&process, command.front().c_str(), &actions, &attributes,
                                     as_arguments(command).data(), as_arguments(settings).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (failure == ENOSPC) throw Error(Problem::TemporaryFolderFull, {folder.parent_path()});
    if (failure != 0) throw Error(Problem::NoCompiler, {command.front() + ": " + std::strerror(failure)});
    return process;
}

}  // namespace

std::vector<char*> as_arguments(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

ToolFolder::ToolFolder() {
    std::string pattern = plain_temporary_folder() / "gridlens-XXXXXX";
    const std::lock_guard lock(leftovers().mutex);
    const bool is_made = mkdtemp(pattern.data()) != nullptr;
    path_ = pattern;
    if (!is_made) fail_to_write(path_);
    leftovers().folders.insert(path_);
}

ToolFolder::~ToolFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
    const std::lock_guard lock(leftovers().mutex);
    leftovers().folders.erase(path_);
}

void ToolFolder::abandon_all() {
    leftovers().mutex.lock();
    for (const pid_t tool : leftovers().tools) {
        kill(-tool, SIGKILL);
        waitpid(tool, nullptr, 0);
    }
    // What a tool has started may take a moment to die, and write a last file meanwhile.
    std::error_code failed;
    for (const fs::path& folder : leftovers().folders)
        for (int tries = 0; tries < 50 && (fs::remove_all(folder, failed), failed); ++tries)
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
}

void ToolFolder::fail_to_write(const fs::path& path) const {
    if (errno == ENOSPC || errno == EDQUOT) throw Error(Problem::TemporaryFolderFull, {path_.parent_path()});
    throw Error(Problem::FileUnwritable, {path, std::strerror(errno)});
}

void ToolFolder::write(const fs::path& name, const std::string& contents) const {
    const std::lock_guard lock(leftovers().mutex);
    std::error_code ignored;
    fs::create_directories((path_ / name).parent_path(), ignored);
    if (!(std::ofstream(path_ / name, std::ios::binary) << contents << std::flush)) fail_to_write(path_ / name);
}

std::string ToolFolder::read(const fs::path& name) const {
    std::ostringstream contents;
    contents << std::ifstream(path_ / name, std::ios::binary).rdbuf();
    return std::move(contents).str();
}

ToolFolder::Finished ToolFolder::run(std::vector<std::string> command, std::chrono::seconds limit,
                                     const std::stop_token& stop) const {
    throw_if_stopped(stop);
    const auto deadline = std::chrono::steady_clock::now() + limit;
    const pid_t process = [&] {
        const std::lock_guard lock(leftovers().mutex);
        return *leftovers().tools.insert(start(command, path_)).first;
    }();
    const std::shared_ptr<void> until_it_ends(nullptr, [process](void*) {
        const std::lock_guard lock(leftovers().mutex);
        leftovers().tools.erase(process);
    });
    // What it starts inherits these. The last ends a stuck tool whose parent died before it could kill it.
    for (const auto& [resource, most] :
         {std::pair(RLIMIT_DATA, tool_memory_bytes), std::pair(RLIMIT_FSIZE, tool_file_bytes),
          std::pair(RLIMIT_CPU, static_cast<rlim_t>(2 * limit.count()))}) {
        const rlimit bound{most, most};
        prlimit(process, resource, &bound, nullptr);
    }
    int status = 0;
    while (waitpid(process, &status, WNOHANG) == 0) {
        if (stop.stop_requested() || std::chrono::steady_clock::now() > deadline) {
            kill(-process, SIGKILL);
            waitpid(process, nullptr, 0);
            throw_if_stopped(stop);
            throw Error(Problem::CompilerStopped, {std::to_string(limit.count())});
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    Finished finished{WIFEXITED(status) && WEXITSTATUS(status) == 0, read(log_name)};
    // A tool blames whatever it was writing, cuts its output short, or cannot even write its complaint. It also clears
    // its scratch files away, so that there is a little room again.
    constexpr std::uintmax_t least_room = 16 << 20;
    std::error_code unknown;
    const std::uintmax_t room = fs::space(path_, unknown).available;
    const bool says_full = finished.log.find("No space left on device") != std::string::npos ||
                           finished.log.find("Disk quota exceeded") != std::string::npos;
    if (room == 0 ||
        (!finished.succeeded && room < least_room && (says_full || finished.log.find("error") == std::string::npos)))
        throw Error(Problem::TemporaryFolderFull, {path_.parent_path()});
    return finished;
}

}  // namespace gridlens::compile
