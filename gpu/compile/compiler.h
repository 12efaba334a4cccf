#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <stop_token>

#include "gpu/compile/helper_process.h"
#include "gpu/compile/nvrtc.h"

namespace gridlens::compile {

/// NVRTC in a helper process, because a bad file can make a compiler hang or eat all memory.
class Compiler {
public:
    explicit Compiler(std::chrono::seconds time_limit = std::chrono::seconds(60)) : time_limit_(time_limit) {}

    const Toolkit& toolkit();
    Output compile(const Job& job, const std::stop_token& stop = {});

private:
    Message exchange(const Message& request, const std::stop_token& stop);

    std::chrono::seconds time_limit_;
    std::unique_ptr<HelperProcess> helper_;
    std::optional<Toolkit> toolkit_;
};

/// The helper is this same program, so each `main` calls this first. In the helper it does not return.
void serve_if_started_as_compiler(int argc, char** argv);

}  // namespace gridlens::compile
