#pragma once

#include <chrono>
#include <deque>
#include <memory>
#include <optional>
#include <stop_token>

#include "gpu/compile/helper_process.h"
#include "gpu/compile/nvrtc.h"

namespace gridlens::compile {

/// NVRTC, nvcc and the assembler, each in a process of its own, because a bad file can make a compiler hang or eat all
/// memory.
class Compiler {
public:
    explicit Compiler(std::chrono::seconds time_limit = std::chrono::seconds(60)) : time_limit_(time_limit) {}

    const Toolkit& toolkit();
    Output compile(const Job& job, const std::stop_token& stop = {});

    /// What the assembler says of one kernel. The toolkit must have one.
    [[nodiscard]] std::string assemble(const std::string& ptx, const std::string& entry,
                                       const std::vector<std::string>& options, const std::stop_token& stop);

private:
    Message exchange(const Message& request, const std::stop_token& stop);

    std::chrono::seconds time_limit_;
    std::unique_ptr<HelperProcess> helper_;
    std::optional<Toolkit> toolkit_;
    /// One build of a whole file serves all of its kernels. The newest are first.
    std::deque<std::pair<Job, Output>> whole_files_;
};

/// The helper is this same program, so each `main` calls this first. In the helper it does not return.
void serve_if_started_as_compiler(int argc, char** argv);

}  // namespace gridlens::compile
