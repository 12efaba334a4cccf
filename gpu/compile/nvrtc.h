#pragma once

#include <string>
#include <vector>

#include "gpu/model/scenario.h"

namespace gridlens::compile {

struct Toolkit {
    std::string library;             ///< Where NVRTC was loaded from.
    std::string include_folder;      ///< Empty where the toolkit has none of its own.
    std::string nvcc, assembler;     ///< Likewise.
    int version = 0;                 ///< 13000 for 13.0, as the driver counts.
    std::vector<int> architectures;  ///< In rising order.
};

/// Where a compiler that was fetched for this user lies.
std::string own_toolkit_folder();

/// 13000 as `13.0`.
std::string format_cuda_version(int version);

struct Job {
    Source source;
    std::vector<std::string> options;
    std::string instantiate{};   ///< A template kernel with its arguments.
    bool is_whole_file = false;  ///< For nvcc, which takes the macros and folders from `source`.

    bool operator==(const Job&) const = default;
};

struct Output {
    std::string ptx, log;
    std::string cubin;         ///< Only for a real architecture, `sm_XX`.
    std::string instantiated;  ///< The mangled name of `Job::instantiate`.
};

// These two load NVRTC into this process. Only the helper calls them; the rest of the program uses `Compiler`.

Toolkit load_nvrtc();
Output run_nvrtc(const Job& job);

}  // namespace gridlens::compile
