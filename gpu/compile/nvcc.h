#pragma once

#include <chrono>
#include <stop_token>

#include "gpu/compile/nvrtc.h"

// nvcc hands names and macros to a shell, so it is given none of the user's.
namespace gridlens::compile {

class ToolFolder;

/// Compiles a whole file, host code and all, to whatever its options ask for. Throws `Problem::CompileFailed`.
void compile_in(const ToolFolder& folder, const Toolkit& toolkit, const Job& job, std::chrono::seconds limit,
                const std::stop_token& stop);

/// To PTX, in which the user's files have relative names.
Output run_nvcc(const Toolkit& toolkit, Job job, std::chrono::seconds limit, const std::stop_token& stop);

/// What the compiler calls the user's file, and the header that is put before it.
constexpr std::string_view nvcc_source_name = "gridlens_source.cu", nvcc_prelude_name = "gridlens_prelude.h";

}  // namespace gridlens::compile
