#pragma once

#include <chrono>
#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

namespace gridlens::compile {

/// As `exec` takes them.
std::vector<char*> as_arguments(std::vector<std::string>& words);

/// A private folder in which the toolkit's programs run. Its path has only plain characters, and it goes with this.
class ToolFolder {
public:
    struct Finished {
        bool succeeded = false;
        std::string log;  ///< Standard output and error.
    };

    ToolFolder();
    ~ToolFolder();
    ToolFolder(const ToolFolder&) = delete;
    ToolFolder& operator=(const ToolFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    void write(const std::filesystem::path& name, const std::string& contents) const;
    [[nodiscard]] std::string read(const std::filesystem::path& name) const;

    /// Without a shell. Past the limit, or on a stop, the program and all that it has started are killed, and
    /// `Problem::CompilerStopped` or `Cancelled` is thrown.
    [[nodiscard]] Finished run(std::vector<std::string> command, std::chrono::seconds limit,
                               const std::stop_token& stop) const;

    /// Kills all running tools and removes all folders, for a process that is about to end on a signal. Every later use
    /// of a folder blocks.
    static void abandon_all();

private:
    [[noreturn]] void fail_to_write(const std::filesystem::path& path) const;

    std::filesystem::path path_;
};

}  // namespace gridlens::compile
