#pragma once

#include "gpu/record/keeping.h"
#include "gpu/record/runtime.h"
#include "gpu/run/runner.h"

namespace gridlens::record {

class Capture;

/// Serves the calls that name, ask about and launch kernels.
class Launching {
public:
    /// Thrown when a kernel had to be stopped: a real program would hang there.
    struct Stuck : std::exception {};

    Launching(Runtime& runtime, Runner& runner, std::vector<std::string> kernel_names, const RunOptions& options,
              std::size_t data_budget, std::stop_token stop);

    Answer name_kernel(const Values& values);
    Answer kernel_info(const Values& values);
    Answer occupancy(const Values& values);
    Answer parameter_bytes(const Values& values);
    Answer shared_limit(const Values& values);
    Answer set_stack_limit(const Values& values);
    Answer launch(const Values& values);
    /// Once the program is over.
    void settle_gaps() const { gaps_.settle(runtime_.transcript); }
    void report_unwaited();

private:
    struct Known {
        std::string name;
        std::shared_ptr<const CompiledKernel> kernel{};
        std::optional<std::uint32_t> shared_limit{};
    };

    /// Null for a function that is no kernel.
    Known* find(Word function);
    std::optional<Resources> resources_of(const Known& known);
    std::optional<std::vector<Bytes>> read_arguments(const CompiledKernel& kernel, Word address);
    std::vector<Footprint> find_footprints(const Outcome& outcome);
    void blame_pointers(const Capture& capture, const Outcome& outcome);
    void keep(std::size_t step, Outcome outcome, bool is_quick);

    Runtime& runtime_;
    Runner& runner_;
    std::vector<std::string> kernel_names_;
    RunOptions options_;
    std::stop_token stop_;
    std::map<Word, Known> kernels_;
    DataBudget budget_;
    GapLedger gaps_;
    std::set<Likeness> seen_;
    std::uint32_t stack_limit_ = usual_stack_bytes;
    std::size_t printed_bytes_ = 0, unprinted_bytes_ = 0;
};

}  // namespace gridlens::record
