#pragma once

#include <chrono>
#include <stop_token>

#include "gpu/compile/source_layout.h"

namespace gridlens::compile {

/// Compiles a whole file, host code and all, to whatever its options ask for. Throws `ErrorKind::CompileFailed`.
void compile_in(const ToolFolder& folder, const Toolkit& toolkit, const CompileJob& job, std::chrono::seconds limit,
                const std::stop_token& stop);

/// Compiles a whole file to PTX. In the PTX, the user's files have relative paths.
CompileOutput run_nvcc(const Toolkit& toolkit, CompileJob job, std::chrono::seconds limit, const std::stop_token& stop);

}  // namespace gridlens::compile
