#pragma once

#include <string>

#include "gpu/model/scenario.h"

// Tests for what kind of file a text is, made without compiling it.
namespace gridlens::source {

bool is_ptx(const std::string& text);

bool has_main(const std::string& text);

/// Whether it has a `main`, or launches a kernel from inside a function.
bool is_program(const std::string& text);

/// Whether the text calls `printf` or a similar function without including a header that declares it. gridlens accepts
/// that, but plain nvcc may not.
bool lacks_stdio(const std::string& text);

/// A source has a header of this name if it is one of a program's several files. The header is compiled after the text.
/// It includes the other files whose device functions or variables the text uses, in place of linking them.
constexpr const char* linked_files_header = "gridlens_linked_files.cuh";

inline bool is_in_project(const Source& source) { return source.headers.contains(linked_files_header); }

/// Whether the text includes PyTorch's headers. Only its kernels are then compiled, so PyTorch is not needed.
bool is_pytorch_extension(const std::string& text);
/// The same, but false if the file has a `main` too. Such a file includes PyTorch only under an `#if`.
bool is_only_for_pytorch(const std::string& text);
/// Whether `name`, as in an `#include`, belongs to PyTorch or to the Python bindings that come with it.
bool is_pytorch_header(std::string_view name);

}  // namespace gridlens::source
