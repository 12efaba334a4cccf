#include "gpu/platform/library.h"

#include <dlfcn.h>

namespace gridlens::platform {

Library::Library(const std::filesystem::path& path) : handle_(dlopen(path.c_str(), RTLD_NOW)) {
    if (handle_ == nullptr) failure_ = dlerror();
}

void* Library::find(const char* symbol) const { return dlsym(handle_, symbol); }

std::filesystem::path Library::path_of(void* function) {
    Dl_info loaded{};
    dladdr(function, &loaded);
    return loaded.dli_fname;
}

}  // namespace gridlens::platform
