#include "gpu/run/runner.h"

#include <algorithm>

#include "gpu/replay/endless_loop.h"
#include "gpu/replay/fenced_races.h"
#include "gpu/replay/pending_copies.h"
#include "gpu/run/launch_limits.h"
#include "gpu/run/measurements.h"
#include "gpu/run/needless_gaps.h"
#include "gpu/run/struct_of_arrays.h"
#include "gpu/trace/heap.h"

namespace gridlens {
namespace {

const std::shared_ptr<const Kernel>& debug_build(const CompiledKernel& kernel) {
    if (const auto* error = std::get_if<Error>(&kernel.debug_build)) throw Error(*error);
    return std::get<std::shared_ptr<const Kernel>>(kernel.debug_build);
}

bool may_run_concurrently(const Scenario& scenario) {
    constexpr std::array ways{"cudaStream", "Managed", "__managed__", "cudaHost", "cudaMallocHost"};
    return scenario.recorded &&
           std::ranges::any_of(ways, [&](const char* way) { return scenario.source.mentions(way); });
}

/// Programs have a few threads loop for a long time, to waste it or to sum a series. If nothing shows that such a loop
/// is endless, it gets a second try.
std::optional<RunOptions> with_more_steps(const Outcome& outcome, RunOptions options) {
    constexpr std::uint64_t few_threads = 256;
    constexpr std::uint32_t most_steps = 1U << 28;
    const std::optional<EarlyStop>& stopped = outcome.trace->stop;
    if (!outcome.scenario.recorded || outcome.scenario.launch.threads() > few_threads || !stopped ||
        stopped->reason != rules::StepBudget || stopped->evidence != EndlessEvidence::Unknown ||
        options.trace.max_steps != TraceOptions().max_steps || stopped->limit >= most_steps)
        return std::nullopt;
    options.trace.max_steps = most_steps;
    options.on_cpu = true;
    return options;
}

}  // namespace

Runner::Runner(EngineChoice choice, PictureMaker make_picture)
    : engines_(choice, compiler_), binder_(std::move(make_picture)) {}

Outcome Runner::prepare(const Scenario& scenario, const std::stop_token& stop) {
    Outcome outcome;
    outcome.scenario = scenario;
    outcome.architecture = target_.architecture();
    outcome.kernel = kernels_.compile(scenario, stop);
    outcome.kernel_name = outcome.kernel->name;
    outcome.signature = outcome.kernel->signature;
    return outcome;
}

Outcome Runner::run(const Scenario& scenario, const RunOptions& options, const std::stop_token& stop) {
    Outcome outcome = prepare(scenario, stop);
    outcome.build = options.build;
    binder_.require_room(scenario, outcome.signature, (!engines_.has_card() || options.on_cpu) && !options.trace.focus);
    outcome.arguments = binder_.bind(scenario, *outcome.kernel, stop);

    const auto& kernel = options.build == BuildChoice::Debug ? debug_build(*outcome.kernel) : outcome.kernel->optimised;
    if (options.maps_bytes) cut_into_accessed_pieces(outcome.arguments, *kernel);
    // A reference is compared with whole buffers.
    else if (options.splits_structs && !scenario.reference)
        split_structs_of_arrays(outcome.arguments, *outcome.kernel);
    if (const auto broken = check_limits(*this, outcome, *kernel, stop)) {
        outcome.engine = engines_.has_card() ? EngineKind::Gpu : EngineKind::Cpu;
        outcome.findings = {{*broken}};
    } else {
        Trace& traced = outcome.trace.emplace(trace(kernel, outcome, options, stop));
        if (traced.stop && traced.stop->reason == rules::StepBudget && options.trace.stall_limit.count() == 0)
            traced.stop->evidence = EndlessEvidence::PastGivenBudget;
        else if (traced.stop)
            traced.stop =
                replay::with_endless_loop_evidence(*traced.stop, kernel, scenario.launch, outcome.arguments, stop);
        if (const std::optional<RunOptions> longer = with_more_steps(outcome, options))
            return run(scenario, *longer, stop);
        // A program's launches run one at a time here, but on a card the host or another stream may end the wait.
        if (traced.stop && traced.stop->evidence == EndlessEvidence::WaitsInVain && may_run_concurrently(scenario))
            traced.stop->evidence = EndlessEvidence::Unknown;
        outcome.engine = traced.engine;
        outcome.findings = list_findings(traced);
        drop_needless_gaps(outcome);
        if (options.build == BuildChoice::Both) add_debug_build_errors(outcome, options, stop);
    }
    outcome.untimed = find_why_untimed(*this, outcome, *kernel);
    return outcome;
}

Trace Runner::trace(const std::shared_ptr<const Kernel>& kernel, Outcome& outcome, const RunOptions& options,
                    const std::stop_token& stop) {
    TraceOptions chosen = outcome.with_limits(options.trace);
    chosen.counts_traffic = kernel == outcome.kernel->optimised && !chosen.focus;
    if (kernel == outcome.kernel->optimised && kernel->recurses) limit_stack(*this, outcome, chosen, stop);
    Trace traced = engines_.trace(kernel, outcome, chosen, options.on_cpu, stop);
    while (grow_heap_if_full(traced, outcome.arguments))
        traced = engines_.trace(kernel, outcome, chosen, options.on_cpu, stop);
    replay::resolve_fenced_races(traced, kernel, outcome.arguments, chosen, stop);
    if (!chosen.focus) replay::find_pending_copy_races(traced, kernel, outcome, chosen, stop);
    return traced;
}

void Runner::add_debug_build_errors(Outcome& outcome, RunOptions options, const std::stop_token& stop) {
    // A text that was PTX already has no separate `-G` build.
    if (has_any(outcome.findings, Severity::Error) || !outcome.kernel->job) return;
    options.trace.watch.reset();
    try {
        const auto& kernel = debug_build(*outcome.kernel);
        // The `-G` build keeps arrays that the optimiser drops, so it may break a limit that the real launch does not.
        if (check_limits(*this, outcome, *kernel, stop)) throw Error(ErrorKind::DebugBuildTooCostly);
        const Trace traced = trace(kernel, outcome, options, stop);
        if (traced.stop && traced.stop->reason != rules::Deadlock)
            outcome.debug_build_skipped = Error(ErrorKind::DebugBuildTooCostly);
        std::vector<Finding> errors = list_findings(traced);
        // This build is slower and takes more steps, so running out of either says nothing about the kernel.
        std::erase_if(errors, [](const Finding& finding) {
            const auto* stopped = std::get_if<EarlyStop>(&finding.detail);
            return finding.severity() != Severity::Error || (stopped != nullptr && stopped->reason != rules::Deadlock);
        });
        // Threads that all store the same constant are only a possible race. The `-G` build cannot see that a value is
        // constant once it passes through a call, so the optimised build's verdict stands.
        for (const Finding& known : outcome.findings)
            if (known.kind() == FindingKind::PossibleRace)
                std::erase_if(errors, [&](const Finding& error) {
                    return error.kind() == FindingKind::Race && error.buffer() == known.buffer();
                });
        for (Finding& error : errors) error.only_in_debug_build = true;
        outcome.findings.insert(outcome.findings.begin(), errors.begin(), errors.end());
        if (!errors.empty()) outcome.untimed = UntimedReason::HasErrors;
    } catch (const Error& error) {
        // The optimised build's result is finished, and stands without this one.
        if (error.kind() != ErrorKind::UnsupportedInstruction && error.kind() != ErrorKind::NotEnoughMemory &&
            error.kind() != ErrorKind::OutOfMemory && error.kind() != ErrorKind::CardOutOfMemory &&
            error.kind() != ErrorKind::DebugBuildTooCostly)
            throw;
        outcome.debug_build_skipped = error;
    }
}

}  // namespace gridlens
