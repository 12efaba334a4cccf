#pragma once

#include "gpu/model/scenario.h"

// Users paste kernels together with host code and host headers, which NVRTC cannot compile. These functions rewrite
// such text. Lines keep their numbers, so that compiler messages and findings point into what the user sees.
namespace gridlens::source {

/// Returns the text without its host statements, host functions and host headers. A formula (see `formula.h`) is
/// returned wrapped in a kernel. The less common headers of the C++ library stay, so that a kernel that needs one fails
/// on it and goes to nvcc, unless `drops_all_headers`.
std::string device_code(const Source& source, bool drops_all_headers = false);

/// Joins each `<< <` and its `>> >`, which Visual Studio's formatter writes and only nvcc takes for a launch.
std::string with_launch_brackets_joined(const std::string& text);

/// Returns the text with empty bodies for those kernels and device functions that launch a kernel.
std::string without_launches_from_kernels(const std::string& text);

/// Returns the text with the host function `function` turned into a kernel, for a single thread to run.
std::string with_function_as_kernel(const std::string& text, const std::string& function);

/// For when the user replaces the text `before` with `pasted`. If only host lines were pasted over a kernel, returns
/// that kernel followed by the new lines, in place of any that followed it. Otherwise returns `pasted`.
std::string with_kernel_kept(const std::string& before, const std::string& pasted);

/// Guesses template arguments for `kernel`, and returns a name such as `scale<float, 16>`. An empty name means the
/// first template kernel. Returns nothing if there is no such template.
std::optional<std::string> guess_instance(const Source& source, const std::string& kernel);

/// Adds `.x` to each `threadIdx`, `blockIdx`, `blockDim` and `gridDim` that is used as a number. Returns nothing if
/// there is none.
std::optional<std::string> with_missing_axes(const std::string& text);

}  // namespace gridlens::source
