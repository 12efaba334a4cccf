#include "gpu/platform/conventions.h"

#include <sys/utsname.h>

#include <cstdlib>

namespace gridlens::platform {

const Conventions& conventions() {
    static const Conventions all = [] {
        utsname system{};
        uname(&system);
        std::vector<std::string> toolkits{"/usr/local/cuda"};
        if (const char* home = std::getenv("CUDA_HOME")) toolkits.insert(toolkits.begin(), home);
        return Conventions{.name = std::string("linux-") + system.machine,
                           .program_suffix = "",
                           .cuda_driver = "libcuda.so.1",
                           .nvrtc_libraries = {"libnvrtc.so.13", "libnvrtc.so.12"},
                           .nvrtc_builtins_start = "libnvrtc-builtins.so.",
                           .library_subfolders = {"lib64", "lib"},
                           .toolkit_folders = toolkits,
                           .uses_nvcc = true,
                           .window_plugins = "xcb;wayland",
                           .hidden_plugin = "offscreen"};
    }();
    return all;
}

}  // namespace gridlens::platform
