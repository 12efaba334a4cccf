#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <cstdlib>
#include <string>

#include "gpu/record/stand_in/protocol.h"

namespace gridlens::stand_in {

/// gridlens names the handles that the program inherits in these settings.
inline HANDLE inherited_handle(const std::string& setting) {
    const char* number = std::getenv(setting.c_str());
    return reinterpret_cast<HANDLE>(number != nullptr ? std::strtoull(number, nullptr, 10) : 0);
}

template <int Descriptor>
HANDLE inherited_file() {
    static const HANDLE handle = inherited_handle("GRIDLENS_FILE_" + std::to_string(Descriptor));
    return handle;
}

}  // namespace gridlens::stand_in
