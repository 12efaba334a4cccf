#pragma once

#include <chrono>
#include <deque>
#include <memory>
#include <optional>
#include <stop_token>

#include "gpu/compile/helper_process.h"
#include "gpu/compile/nvrtc.h"

namespace gridlens::compile {

/// Runs NVRTC, nvcc and the assembler (ptxas). Each runs in a separate process that can be killed, because a bad file
/// can make a compiler hang or use up all memory. NVRTC is a library, so it is loaded by a *helper*: a second copy of
/// this program, which stays alive between jobs.
class Compiler {
public:
    explicit Compiler(std::chrono::seconds time_limit = std::chrono::seconds(60)) : time_limit_(time_limit) {}

    const Toolkit& toolkit();
    CompileOutput compile(const CompileJob& job, const std::stop_token& stop = {});

    /// Assembles one kernel, and returns the assembler's verbose log. `Toolkit::assembler` must not be empty.
    [[nodiscard]] std::string assemble(const std::string& ptx, const std::string& entry,
                                       const std::vector<std::string>& options, const std::stop_token& stop);

private:
    Message exchange(const Message& request, const std::stop_token& stop);

    std::chrono::seconds time_limit_;
    std::unique_ptr<HelperProcess> helper_;
    std::optional<Toolkit> toolkit_;
    bool has_own_toolkit_ = false;
    /// Recent results from nvcc, newest first. One build of a whole file serves all of its kernels.
    std::deque<std::pair<CompileJob, CompileOutput>> whole_files_;
};

/// The helper is this same program, so each `main` calls this first. In the helper it does not return.
void serve_if_started_as_compiler(int argc, char** argv);

}  // namespace gridlens::compile
