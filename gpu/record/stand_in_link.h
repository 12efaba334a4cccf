#pragma once

#include <functional>

#include "gpu/compile/nvrtc.h"
#include "gpu/compile/tool_folder.h"

namespace gridlens::record {

constexpr std::chrono::seconds tool_limit(300);

/// A text that is in every program that was linked with this release's stand-in, and in no other.
std::string stand_in_mark();
/// How that text starts in all releases.
constexpr const char* stand_in_mark_start = "gridlens stand-in ";

/// Links a program with the stand-in runtime, in place of NVIDIA's libraries.
///
/// `link` runs the linker with these further object files and `-l` options, and with `--wrap` for each of
/// `wrapped_functions`. It is called again if the program needs more: the stand-ins for libraries, OpenGL, or stubs. A
/// program may never reach a call that the stand-in lacks, so each gets a stub that stops it only then. Returns the
/// last attempt. The object files lie in `folder`.
compile::ToolFolder::Finished link_with_stand_in(
    const compile::ToolFolder& folder, const compile::Toolkit& toolkit,
    const std::function<compile::ToolFolder::Finished(const std::vector<std::string>&)>& link,
    const std::stop_token& stop);

/// The hooks are in stand_in/heap.cpp and stand_in/file_calls.cpp. The mangled names are `new[]` and `delete`.
std::vector<std::string> wrapped_functions();

/// The names that the linker's log says are missing.
std::vector<std::string> undefined_symbols(const std::string& log);

}  // namespace gridlens::record
