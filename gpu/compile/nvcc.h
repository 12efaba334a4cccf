#pragma once

#include <chrono>
#include <stop_token>

#include "gpu/compile/nvrtc.h"

namespace gridlens::compile {

/// Compiles a whole file, host code and all, to PTX. In that, and in the log, the user's files have relative names.
/// nvcc hands names and macros to a shell, so it is given none of the user's.
Output run_nvcc(const Toolkit& toolkit, const Job& job, std::chrono::seconds limit, const std::stop_token& stop);

/// What the PTX calls the file that was compiled.
constexpr std::string_view nvcc_source_name = "gridlens_source.cu";

}  // namespace gridlens::compile
