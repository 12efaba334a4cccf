#pragma once

#include <optional>
#include <string>
#include <vector>

// `gridlens build` runs a project's own build, and changes only what comes out of it.
//
// Builds find nvcc in many ways, often by its full path, and CMake links without it. But all of them end up in GCC,
// which looks for its own parts in `COMPILER_PATH` first. So that variable names a folder in which `cc1`, `cc1plus` and
// `collect2` are links to gridlens. Each passes its work on to the real one, with these changes:
//   - The compilers add line tables, and a `BuildNote` to each file.
//   - The linker gets the stand-in runtime in place of NVIDIA's libraries.
// `record` then runs the program's host code as it was built, and compiles its kernels from the files in the notes.
namespace gridlens::record {

/// Returns the command's exit status.
int run_build(const std::vector<std::string>& command);

/// If this process was started as a part of GCC, does that part's work and returns its exit status.
std::optional<int> serve_if_started_by_gcc(const std::vector<std::string>& arguments);

}  // namespace gridlens::record
