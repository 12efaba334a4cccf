#pragma once

#include <chrono>
#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

namespace gridlens::compile {

/// A private temporary folder in which the toolkit's programs run. Its path has no characters that a shell treats
/// specially. The destructor removes it.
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

    /// Runs `command` in the folder, without a shell. After `limit`, or on a stop request, the program and its children
    /// are killed, and `ErrorKind::CompilerStopped` or `Cancelled` is thrown.
    [[nodiscard]] Finished run(const std::vector<std::string>& command, std::chrono::seconds limit,
                               const std::stop_token& stop) const;

    /// Kills all running tools and removes all folders, for a process that is about to end on a signal. Every later use
    /// of a folder blocks.
    static void abandon_all();

private:
    std::filesystem::path path_;
};

}  // namespace gridlens::compile
