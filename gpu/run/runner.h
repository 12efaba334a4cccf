#pragma once

#include <deque>
#include <memory>

#include "gpu/analysis/schedule.h"
#include "gpu/compile/compiled_kernel.h"
#include "gpu/device/experiment.h"
#include "gpu/emulator/cpu_engine.h"
#include "gpu/run/binder.h"
#include "gpu/run/engine_status.h"
#include "gpu/run/outcome.h"
#include "gpu/run/profile.h"

namespace gridlens {

namespace compile {
struct Build;
}

/// Takes a scenario through compiler, engine and analysis. The window and the command line both work through it.
/// It belongs to one thread at a time.
class Runner {
public:
    Runner(EngineChoice choice, PictureMaker make_picture);
    ~Runner();
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;

    /// Opens the card at the first call. With `EngineChoice::Gpu` it throws if there is none.
    const EngineStatus& status();
    [[nodiscard]] EngineChoice choice() const { return choice_; }
    /// How much of the running launch is done, where the engine can tell. Safe from any thread.
    [[nodiscard]] std::optional<double> progress() const { return cpu_.progress(); }
    const compile::Toolkit& toolkit() { return compiler_.toolkit(); }

    std::shared_ptr<const CompiledKernel> compile(const Source& source, const std::string& kernel,
                                                  const std::stop_token& stop = {});
    std::vector<std::string> list_kernels(const Source& source, const std::stop_token& stop = {});
    /// The whole text's optimised PTX.
    compile::Build build(const Source& source, const std::stop_token& stop = {});
    /// For all that follows: compiling, launch limits, registers, occupancy and times.
    void set_target(Target target) { target_ = target; }
    [[nodiscard]] int register_cap() const { return target_.register_cap; }
    /// The target's, or else the card's, or else the default. Throws `Problem::UnknownArchitecture`.
    int architecture();
    Outcome run(const Scenario& scenario, const RunOptions& options = {}, const std::stop_token& stop = {});
    /// Traces the `-G` build too, unless the outcome has an error already, and adds that build's errors.
    void add_errors_as_written(Outcome& outcome, RunOptions options, const std::stop_token& stop = {});
    /// A buffer's data as a run would have it.
    std::shared_ptr<const Bytes> fill(const Parameter& parameter, const BufferSpec& spec) {
        return binder_.fill(parameter, spec, {});
    }
    Profile profile(const Outcome& outcome, const TraceOptions& options = {}, const std::stop_token& stop = {});
    /// Nothing if the kernel cannot be assembled for the target.
    std::optional<Resources> resources(const std::shared_ptr<const CompiledKernel>& kernel, Target target,
                                       const std::stop_token& stop);
    /// Those that a target can name: the card's, and the known ones that the toolkit compiles for.
    std::vector<SmLimits> architectures();
    /// Throws `Problem::UnknownArchitecture`.
    SmLimits limits_of(int architecture);

    // These give nothing where `Outcome::untimed` gives a reason, or the card is gone.
    std::optional<Timing> time(const Outcome& outcome, HostMemory memory, const std::stop_token& stop = {});
    std::optional<Measurement> time_kernel(const Outcome& outcome, int register_cap = 0,
                                           const std::stop_token& stop = {});
    /// Nor past `most_scheduled_blocks`.
    std::optional<Schedule> record_schedule(const Outcome& outcome);
    std::optional<Timeline> record_timeline(const Outcome& outcome, const std::stop_token& stop = {});
    std::optional<Trials> run_experiment(Experiment experiment, const std::stop_token& stop = {});

private:
    struct Gpu;
    struct Compiled {
        Source source;
        std::string name;
        int architecture = 0;
        std::shared_ptr<const CompiledKernel> kernel;
    };

    void open_card();
    /// The newest that the toolkit compiles for and the card runs.
    int architecture_for_card();
    /// With its variables where the scenario's program has them.
    std::shared_ptr<const CompiledKernel> place_variables(const std::shared_ptr<const CompiledKernel>& kernel,
                                                          const Scenario& scenario);
    /// The first of all limits that this launch breaks, those of the architecture and of the assembled code included.
    std::optional<BrokenLimit> check_limits(const Outcome& outcome, const Kernel& kernel, const std::stop_token& stop);
    void limit_stack(const Outcome& outcome, TraceOptions& options, const std::stop_token& stop);
    [[nodiscard]] bool card_can_run(const Kernel& kernel, const Launch& launch) const;
    Trace trace_on_an_engine(const std::shared_ptr<const Kernel>& kernel, const Outcome& outcome,
                             const TraceOptions& options, bool on_cpu, const std::stop_token& stop);
    Trace trace(const std::shared_ptr<const Kernel>& kernel, const Outcome& outcome, const RunOptions& options,
                const std::stop_token& stop);
    std::shared_ptr<const Traffic> count_after_card(const Outcome& outcome, const TraceOptions& options,
                                                    const std::stop_token& stop);
    /// What `work` gives, or nothing without a card or if the card fails.
    template <class Work>
    auto on_card(Work work) -> std::optional<decltype(work())>;
    /// Goes on without the card if `error` is its fault and the user did not insist on it; otherwise throws.
    void recover_from(const Error& error);

    EngineChoice choice_;
    Target target_;
    compile::Compiler compiler_;
    Binder binder_;
    emulator::CpuEngine cpu_;
    std::unique_ptr<Gpu> gpu_;
    EngineStatus status_;
    bool looked_for_card_ = false;
    std::deque<Compiled> compiled_;
    WeakCache<CompiledKernel, std::pair<std::map<std::string, std::uint64_t>, std::shared_ptr<const CompiledKernel>>>
        placed_;
    WeakCache<CompiledKernel, std::map<std::pair<int, int>, std::optional<Resources>>> resources_;
};

}  // namespace gridlens
