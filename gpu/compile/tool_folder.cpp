#include "gpu/compile/tool_folder.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <mutex>
#include <set>
#include <sstream>
#include <thread>

#include "gpu/model/error.h"
#include "gpu/platform/folders.h"
#include "gpu/platform/process.h"

namespace gridlens::compile {
namespace {

namespace fs = std::filesystem;

constexpr const char* log_name = "log.txt";
constexpr std::uint64_t tool_memory_bytes = std::uint64_t{3} << 30;
constexpr std::uint64_t tool_file_bytes = std::uint64_t{1} << 30;

/// What is to be cleared away if this process is interrupted.
struct Leftovers {
    std::mutex mutex;
    std::set<fs::path> folders;
    std::set<const platform::Process*> tools;
};

Leftovers& leftovers() {
    static Leftovers all;
    return all;
}

[[noreturn]] void fail_to_write(const fs::path& path, int reason) {
    if (platform::is_disk_full(reason))
        throw Error(ErrorKind::TemporaryFolderFull, {platform::temporary_folder().string()});
    throw Error(ErrorKind::FileUnwritable, {path.string(), std::generic_category().message(reason)});
}

std::map<std::string, std::string> settings_for(const fs::path& tool, const fs::path& folder) {
    // We parse the tools' messages, so they must be in English. Scratch files go in the folder, to be removed with it.
    std::map<std::string, std::string> settings{{"LC_ALL", "C"}, {"TMPDIR", folder.string()}, {"PWD", folder.string()}};
    // A host compiler that gridlens has fetched lies beside nvcc.
    if (const char* path = std::getenv("PATH"); path != nullptr && tool.filename() == "nvcc")
        settings["PATH"] = path + (':' + tool.parent_path().string());
    return settings;
}

/// The tool is listed among the leftovers for as long as the pointer lives.
std::shared_ptr<platform::Process> start_tool(const std::vector<std::string>& command, const fs::path& folder) {
    const std::lock_guard lock(leftovers().mutex);
    try {
        const platform::File input = platform::File::empty_input();
        const platform::File log = platform::File::create(folder / log_name);
        auto tool = std::make_unique<platform::Process>(platform::ProcessSetup{
            .program = command.front(),
            .arguments = command,
            .files = {{platform::standard_input, &input},
                      {platform::standard_output, &log},
                      {platform::standard_error, &log}},
            .folder = folder,
            .environment = settings_for(command.front(), folder),
            // Under `gridlens build`, the hooks must not see the compiler's runs for gridlens itself.
            .removed_settings = {"COMPILER_PATH"},
            .has_own_group = true});
        leftovers().tools.insert(tool.get());
        return {tool.release(), [](const platform::Process* ended) {
                    const std::lock_guard unlisting(leftovers().mutex);
                    leftovers().tools.erase(ended);
                    delete ended;
                }};
    } catch (const std::system_error& failure) {
        if (platform::is_disk_full(failure.code().value())) fail_to_write(folder / log_name, failure.code().value());
        throw Error(ErrorKind::NoCompiler, {command.front() + ": " + failure.code().message()});
    }
}

}  // namespace

ToolFolder::ToolFolder() {
    const std::lock_guard lock(leftovers().mutex);
    try {
        path_ = platform::make_private_folder("gridlens-");
    } catch (const fs::filesystem_error& failure) {
        fail_to_write(failure.path1(), failure.code().value());
    }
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
    for (const platform::Process* tool : leftovers().tools) tool->kill_and_wait();
    // What a tool has started may take a moment to die, and write a last file meanwhile.
    std::error_code failed;
    for (const fs::path& folder : leftovers().folders)
        for (int tries = 0; tries < 50 && (fs::remove_all(folder, failed), failed); ++tries)
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
}

void ToolFolder::write(const fs::path& name, const std::string& contents) const {
    const std::lock_guard lock(leftovers().mutex);
    std::error_code ignored;
    fs::create_directories((path_ / name).parent_path(), ignored);
    if (!(std::ofstream(path_ / name, std::ios::binary) << contents << std::flush)) fail_to_write(path_ / name, errno);
}

std::string ToolFolder::read(const fs::path& name) const {
    std::ostringstream contents;
    contents << std::ifstream(path_ / name, std::ios::binary).rdbuf();
    return std::move(contents).str();
}

ToolFolder::Finished ToolFolder::run(const std::vector<std::string>& command, std::chrono::seconds limit,
                                     const std::stop_token& stop) const {
    throw_if_stopped(stop);
    const auto deadline = std::chrono::steady_clock::now() + limit;
    const std::shared_ptr<platform::Process> tool = start_tool(command, path_);
    // The limit on processor time ends a stuck tool whose parent died before it could kill it.
    tool->limit(tool_memory_bytes, tool_file_bytes, 2 * limit);
    std::optional<platform::ExitStatus> status;
    while (!(status = tool->exit_status())) {
        throw_if_stopped(stop);
        if (std::chrono::steady_clock::now() > deadline)
            throw Error(ErrorKind::CompilerStopped, {std::to_string(limit.count())});
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    Finished finished{status->code == 0 && status->signal == 0, read(log_name)};
    // A full disk is hard to recognise: a tool may blame the file that it was writing, cut its output short, or fail to
    // write any message. It also removes its scratch files, so a little space may be free again by now.
    std::erase(finished.log, '\r');
    constexpr std::uintmax_t least_room = 16 << 20;
    std::error_code unknown;
    const std::uintmax_t room = fs::space(path_, unknown).available;
    // GCC's preprocessor can give the wrong reason for a failed write, so its message counts whatever the reason.
    const bool says_full =
        std::ranges::any_of(std::array{"No space left on device", "Disk quota exceeded", "when writing output to"},
                            [&](const char* words) { return finished.log.find(words) != std::string::npos; });
    if (room == 0 ||
        (!finished.succeeded && room < least_room && (says_full || finished.log.find("error") == std::string::npos)))
        throw Error(ErrorKind::TemporaryFolderFull, {path_.parent_path().string()});
    return finished;
}

}  // namespace gridlens::compile
