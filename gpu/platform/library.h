#pragma once

#include <filesystem>
#include <string>

namespace gridlens::platform {

/// A shared library that is loaded at run time, and stays loaded until the process ends.
class Library {
public:
    /// A bare name is looked for in the system's library folders.
    explicit Library(const std::filesystem::path& path);

    [[nodiscard]] bool is_loaded() const { return handle_ != nullptr; }
    /// The system's words for why it is not.
    [[nodiscard]] const std::string& failure() const { return failure_; }
    /// Null if the library has no such symbol.
    [[nodiscard]] void* find(const char* symbol) const;

    /// The file of the loaded library that holds that function.
    static std::filesystem::path path_of(void* function);

private:
    void* handle_;
    std::string failure_;
};

}  // namespace gridlens::platform
