#pragma once

#include <chrono>
#include <stop_token>

#include "gpu/compile/nvrtc.h"

// nvcc passes file names and macros on to a shell, so nothing that the user wrote may appear on its command line. The
// source is written to a private folder under a fixed name, macros become `#define`s in a header, and include folders
// are reached through links.
namespace gridlens::compile {

class ToolFolder;

/// Compiles a whole file, host code and all, to whatever its options ask for. Throws `ErrorKind::CompileFailed`.
void compile_in(const ToolFolder& folder, const Toolkit& toolkit, const CompileJob& job, std::chrono::seconds limit,
                const std::stop_token& stop);

/// Compiles a whole file to PTX. In the PTX, the user's files have relative paths.
CompileOutput run_nvcc(const Toolkit& toolkit, CompileJob job, std::chrono::seconds limit, const std::stop_token& stop);

/// What the compiler calls the user's file, and the header that is put before it.
constexpr std::string_view nvcc_source_name = "gridlens_source.cu", nvcc_prelude_name = "gridlens_prelude.h";

}  // namespace gridlens::compile
