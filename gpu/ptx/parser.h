#pragma once

#include <string_view>

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

/// Throws `ErrorKind::BadPtx`.
Module parse(std::string_view text);

}  // namespace gridlens::ptx
