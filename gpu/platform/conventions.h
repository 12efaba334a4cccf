#pragma once

#include <string>
#include <vector>

namespace gridlens::platform {

/// The names and places that differ between systems.
struct Conventions {
    /// The system and the processor, as `resources/toolkit-packages.txt` names them.
    std::string name;
    std::string program_suffix;
    std::string cuda_driver;
    std::vector<std::string> nvrtc_libraries;     ///< The newest first.
    std::string nvrtc_builtins_start;             ///< How the name of NVRTC's second library starts.
    bool nvrtc_needs_ascii = false;               ///< True where NVRTC misreads other paths and texts.
    std::vector<std::string> library_subfolders;  ///< Of a CUDA Toolkit.
    std::vector<std::string> toolkit_folders;     ///< Where this machine may have one.
    /// False where nvcc works only with a compiler that students do not have. Host code is then built with clang.
    bool uses_nvcc = false;
    /// Qt's platform plugins: those to try for a window, and the one that can paint text without a display.
    std::string window_plugins, hidden_plugin;
};

const Conventions& conventions();

}  // namespace gridlens::platform
