#pragma once

#include <chrono>
#include <stop_token>

#include "gpu/compile/source_layout.h"

// On Windows, nvcc works only with Visual Studio. So there NVRTC compiles a program's kernels, and clang its host code.
// clang and lld come in Zig's one program, and the C and C++ libraries are MinGW's, which lie beside gridlens.
namespace gridlens::compile {

/// The start of a command that compiles C++, or C if `is_c`, to an object file.
std::vector<std::string> clang_command(const Toolkit& toolkit, bool is_c = false);

/// Compiles a file's host code to `user.o` in `folder`. `language` is `cuda`, `c++` or `c`. Throws
/// `ErrorKind::CompileFailed`.
void compile_with_clang(const ToolFolder& folder, const Toolkit& toolkit, Source source, const std::string& language,
                        int architecture, std::chrono::seconds limit, const std::stop_token& stop);

/// Compiles a whole file's device code to PTX with line numbers. See `clang/device_side.cuh` for what it may call.
std::string ptx_from_clang(const Toolkit& toolkit, const Source& source, int architecture, std::chrono::seconds limit,
                           const std::stop_token& stop);

/// The start of a command that links `program` at a fixed address, with the tables for `platform::find_debug_lines`.
std::vector<std::string> lld_command(const Toolkit& toolkit, const std::string& program);

/// The folder of MinGW's libraries and headers.
std::string mingw_folder();

}  // namespace gridlens::compile
