#pragma once

#include <unistd.h>

#include "gpu/platform/file.h"

namespace gridlens::platform {

struct File::Handle {
    explicit Handle(int open_descriptor) : descriptor(open_descriptor) {}
    ~Handle() { ::close(descriptor); }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;

    const int descriptor;
};

/// Negative for a closed file.
inline int descriptor_of(const File& file) { return file.handle() != nullptr ? file.handle()->descriptor : -1; }

}  // namespace gridlens::platform
