#pragma once

#include "gpu/model/scenario.h"

// From a text as it was pasted to what NVRTC can take. Lines keep their numbers throughout.
namespace gridlens::source {

/// A formula wrapped in its kernel, or else the text without its host lines, host functions and host headers.
std::string device_code(const Source& source);

/// The text with a host function made into a kernel, for one thread to run.
std::string with_function_as_kernel(const std::string& text, const std::string& function);

/// Host lines that were pasted over a kernel go below it, in place of any that it had. Any other text comes back as it
/// is.
std::string with_kernel_kept(const std::string& before, const std::string& pasted);

/// `scale<float, 16>`, if `kernel` or with an empty name the first is a template.
std::optional<std::string> guess_instance(const Source& source, const std::string& kernel);

/// The text with `.x` after each `threadIdx`, `blockIdx`, `blockDim` and `gridDim` that stands alone in arithmetic.
std::optional<std::string> with_missing_axes(const std::string& text);

}  // namespace gridlens::source
