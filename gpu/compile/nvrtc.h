#pragma once

#include <string>
#include <vector>

#include "gpu/model/scenario.h"

namespace gridlens::compile {

struct Toolkit {
    std::string library;          ///< Where NVRTC was loaded from.
    std::string include_folder;   ///< Empty if the toolkit has no headers.
    std::string nvcc, assembler;  ///< Paths, each empty if the toolkit lacks that program.
    /// Where nvcc is of no use, Zig's program, which contains clang and lld. Empty until it has been fetched.
    std::string zig;
    int version = 0;                 ///< 13000 for 13.0, as the driver counts.
    std::vector<int> architectures;  ///< In rising order.

    [[nodiscard]] bool builds_programs() const { return !nvcc.empty() || !zig.empty(); }
};

/// The folder for a compiler that gridlens has fetched for this user.
std::string own_toolkit_folder();

/// Formats 13000 as `13.0`.
std::string format_cuda_version(int version);

struct CompileJob {
    Source source;
    std::vector<std::string> options;
    std::string instantiate{};   ///< A template kernel with its arguments.
    bool is_whole_file = false;  ///< Use nvcc instead of NVRTC. Macros and include folders then come from `source`.

    bool operator==(const CompileJob&) const = default;
};

struct CompileOutput {
    std::string ptx, log;
    std::string cubin;         ///< Only for a real architecture, `sm_XX`.
    std::string instantiated;  ///< The mangled name of `CompileJob::instantiate`.
};

// These two load NVRTC into this process. Only the helper calls them; the rest of the program uses `Compiler`.

Toolkit load_nvrtc();
CompileOutput run_nvrtc(const CompileJob& job);

}  // namespace gridlens::compile
