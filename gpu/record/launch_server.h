#pragma once

#include "gpu/record/gap_ledger.h"
#include "gpu/record/repeats.h"
#include "gpu/record/retention.h"
#include "gpu/record/runtime.h"
#include "gpu/run/runner.h"

namespace gridlens::record {

class LaunchCapture;

/// Serves the calls that register, ask about and launch kernels.
class LaunchServer {
public:
    /// Thrown when a kernel had to be stopped: a real program would hang there.
    struct KernelStopped : std::exception {};

    LaunchServer(RuntimeState& runtime, Runner& runner, const RunOptions& options, std::size_t data_budget,
                 std::stop_token stop);

    Response<protocol::RegisterKernel> handle(const protocol::RegisterKernel& request);
    Response<protocol::FuncGetAttributes> handle(const protocol::FuncGetAttributes& request);
    Response<protocol::OccupancyMaxActiveBlocks> handle(const protocol::OccupancyMaxActiveBlocks& request);
    Response<protocol::GetParameterSize> handle(const protocol::GetParameterSize& request);
    Response<protocol::GetDynamicSharedLimit> handle(const protocol::GetDynamicSharedLimit& request);
    Response<protocol::SetDynamicSharedLimit> handle(const protocol::SetDynamicSharedLimit& request);
    Response<protocol::SetStackLimit> handle(const protocol::SetStackLimit& request);
    Response<protocol::LaunchKernel> handle(const protocol::LaunchKernel& request);
    /// Drops the gap findings that other launches have filled, once the program is over.
    void settle_gaps() const { gaps_.settle(runtime_.transcript, runtime_.seen_by_host); }
    /// Reports the launches that the program never waited for.
    void report_unwaited();

private:
    struct RegisteredKernel {
        protocol::ModuleIndex module = 0;
        std::string name{};
        std::shared_ptr<const CompiledKernel> compiled{};  ///< Null until a call first needs it.
        std::optional<std::uint32_t> shared_limit{};
    };

    /// A launch by the host or by a kernel.
    struct LaunchCall {
        const RegisteredKernel& kernel;
        Launch launch;
        std::vector<Bytes> arguments;
        StreamHandle stream{};  ///< For a launch by a kernel, that of the host's launch from which it descends.
        bool is_cooperative = false;
        std::optional<std::size_t> parent{};  ///< The call index of the launch that made it.
        std::size_t depth = 0;
    };
    struct LaunchResult {
        int status = 0;
        std::size_t call_index = 0;
        std::vector<Footprint> footprints{};
        std::vector<NotedLaunch> children{};
    };

    LaunchResult run_launch(const LaunchCall& call);
    /// Runs the launches that `call` has made, and theirs in turn. Returns all that those have touched, each with its
    /// call index. This and `find_child` are in `child_launches.cpp`.
    std::vector<PendingAccesses::Access> run_children(const LaunchCall& call, LaunchResult result);
    const RegisteredKernel& find_child(protocol::ModuleIndex parents_module, std::uint64_t function_address);

    /// Compiles the kernel if need be. Returns null for a function that is not a registered kernel.
    RegisteredKernel* find(Address host_function);
    std::optional<KernelResources> resources_of(const RegisteredKernel& kernel);
    std::optional<std::vector<Bytes>> read_arguments(const CompiledKernel& kernel, Word address);
    std::vector<Footprint> find_footprints(const Outcome& outcome, bool is_child);
    void blame_pointers(const LaunchCapture& capture, const Outcome& outcome);
    Outcome check_launch(const Scenario& scenario);
    /// Returns false if the launch has to be checked after all.
    bool serve_as_repeat(LaunchCapture& capture, const std::shared_ptr<const ProgramModule>& module,
                         StreamHandle stream);
    void store_report(std::size_t call_index, Outcome outcome, bool is_quick);

    RuntimeState& runtime_;
    Runner& runner_;
    RunOptions options_;
    std::stop_token stop_;
    std::map<Address, RegisteredKernel> kernels_;
    std::map<std::pair<protocol::ModuleIndex, std::uint64_t>, RegisteredKernel> child_kernels_;
    DataBudget budget_;
    GapLedger gaps_;
    RepeatFinder repeats_;
    std::set<SimilarityKey> seen_;
    /// The launches of one kernel at one line that have been logged.
    struct LoggedLaunches {
        std::vector<std::pair<Launch, std::map<std::string, std::string>>> shapes_and_scalars;
        std::set<std::string> scattered_buffers;
    };
    std::map<std::pair<SourceLine, std::string>, LoggedLaunches> logged_;
    std::uint32_t stack_limit_ = usual_stack_bytes;
    std::size_t printed_bytes_ = 0;    ///< What the reports hold of the output of kernels.
    std::size_t unprinted_bytes_ = 0;  ///< The output of kernels that the host has yet to wait for.
};

}  // namespace gridlens::record
