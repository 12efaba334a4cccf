#include "gpu/platform/conventions.h"

#include <cstdlib>

namespace gridlens::platform {

const Conventions& conventions() {
    static const Conventions all = [] {
        std::vector<std::string> toolkits;
        if (const char* installed = std::getenv("CUDA_PATH")) toolkits.emplace_back(installed);
        return Conventions{.name = "windows-x86_64",
                           .program_suffix = ".exe",
                           .cuda_driver = "nvcuda.dll",
                           .nvrtc_libraries = {"nvrtc64_130_0.dll", "nvrtc64_120_0.dll"},
                           .nvrtc_builtins_start = "nvrtc-builtins64_",
                           .nvrtc_needs_ascii = true,
                           .library_subfolders = {"bin/x64", "bin"},
                           .toolkit_folders = toolkits,
                           .uses_nvcc = false,
                           .window_plugins = "windows",
                           .hidden_plugin = "windows"};
    }();
    return all;
}

}  // namespace gridlens::platform
