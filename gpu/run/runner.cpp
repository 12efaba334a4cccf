#include "gpu/run/runner.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "gpu/compile/build.h"
#include "gpu/replay/endless_loop.h"
#include "gpu/replay/fenced_races.h"
#include "gpu/run/runner_gpu.h"

namespace gridlens {
namespace {

constexpr std::size_t kept_kernels = 32;

std::optional<Untimed> why_untimed(const Outcome& outcome, BuildChoice build) {
    if (has_any(outcome.findings, Severity::Error)) return Untimed::HasErrors;
    if (outcome.engine != EngineKind::Gpu) return Untimed::NoCard;
    // Without the probes, an unset index could fault the card, and a split barrier could hang it.
    for (const FindingKind kind : {FindingKind::Uninitialized, FindingKind::DivergentBarrier})
        if (std::ranges::count(outcome.findings, kind, &Finding::kind) != 0) return Untimed::Unpredictable;
    if (outcome.kernel->optimised->prints) return Untimed::Prints;
    // The timed kernel has other addresses, and its variables their first values.
    if (const auto& call = outcome.scenario.recorded; call && (call->holds_addresses || !call->variables.empty()))
        return Untimed::NeedsProgram;
    if (build == BuildChoice::AsWritten) return Untimed::OtherBuild;
    return std::nullopt;
}

const std::shared_ptr<const Kernel>& as_written(const CompiledKernel& kernel) {
    if (const auto* error = std::get_if<Error>(&kernel.as_written)) throw Error(*error);
    return std::get<std::shared_ptr<const Kernel>>(kernel.as_written);
}

bool may_run_beside_others(const Scenario& scenario) {
    constexpr std::array ways{"cudaStream", "Managed", "__managed__", "cudaHost", "cudaMallocHost"};
    return scenario.recorded &&
           std::ranges::any_of(ways, [&](const char* way) { return scenario.source.mentions(way); });
}

}  // namespace

Runner::Runner(EngineChoice choice, PictureMaker make_picture) : choice_(choice), binder_(std::move(make_picture)) {}

Runner::~Runner() = default;

const EngineStatus& Runner::status() {
    if (choice_ != EngineChoice::Cpu && !std::exchange(looked_for_card_, true)) {
        try {
            open_card();
        } catch (const Error& error) {
            status_.why_no_card = error;
            // The user may yet fetch one.
            looked_for_card_ = error.problem() != Problem::NoCompiler;
        }
    }
    if (choice_ == EngineChoice::Gpu && status_.why_no_card) throw Error(*status_.why_no_card);
    return status_;
}

void Runner::open_card() {
    std::shared_ptr<device::Card> card = device::Card::open();
    const CardInfo& info = status_.info.emplace(card->info());
    const std::string compiler_version = compile::format_cuda_version(toolkit().version);
    if (info.architecture < toolkit().architectures.front())
        throw Error(Problem::CardTooOld, {info.name, compiler_version});
    if (info.driver_version < toolkit().version)
        throw Error(Problem::DriverTooOld, {compile::format_cuda_version(info.driver_version), compiler_version});
    gpu_ = std::make_unique<Gpu>(card, device::compile_own_code(compiler_, architecture_for_card(), info.architecture));
    status_.card = std::move(card);
    status_.why_no_card.reset();
}

std::shared_ptr<const CompiledKernel> Runner::compile(const Source& source, const std::string& kernel,
                                                      const std::stop_token& stop) {
    const int wanted = architecture();
    for (const Compiled& known : compiled_)
        if (known.architecture == wanted && known.source == source &&
            (known.name == kernel || (known.name.empty() && known.kernel->name == kernel)))
            return known.kernel;
    auto compiled = std::make_shared<CompiledKernel>(compile_kernel(compiler_, source, kernel, wanted, stop));
    if (compiled_.size() == kept_kernels) compiled_.pop_back();
    compiled_.push_front({source, kernel, wanted, compiled});
    return compiled;
}

std::vector<std::string> Runner::list_kernels(const Source& source, const std::stop_token& stop) {
    return gridlens::list_kernels(compiler_, source, architecture(), stop);
}

compile::Build Runner::build(const Source& source, const std::stop_token& stop) {
    return compile::build_optimised(compiler_, source, std::nullopt, architecture(), stop);
}

std::shared_ptr<const CompiledKernel> Runner::place_variables(const std::shared_ptr<const CompiledKernel>& kernel,
                                                              const Scenario& scenario) {
    if (!scenario.recorded || scenario.recorded->variable_addresses.empty()) return kernel;
    auto& [addresses, placed] = placed_.get(kernel, [] {
        return std::pair<std::map<std::string, std::uint64_t>, std::shared_ptr<const CompiledKernel>>();
    });
    if (addresses == scenario.recorded->variable_addresses) return placed;
    addresses = scenario.recorded->variable_addresses;
    const auto copy = std::make_shared<CompiledKernel>(*kernel);
    copy->optimised = std::make_shared<const Kernel>(with_variables_at(*kernel->optimised, addresses));
    if (const auto written = kernel->as_written_if_any())
        copy->as_written = std::make_shared<const Kernel>(with_variables_at(*written, addresses));
    return placed = copy;
}

Outcome Runner::run(const Scenario& scenario, const RunOptions& options, const std::stop_token& stop) {
    Outcome outcome;
    outcome.scenario = scenario;
    outcome.build = options.build;
    outcome.architecture = architecture();
    outcome.kernel = place_variables(compile(scenario.source, scenario.kernel, stop), scenario);
    outcome.kernel_name = outcome.kernel->name;
    outcome.signature = outcome.kernel->signature;
    binder_.require_room(scenario, outcome.signature, (!gpu_ || options.on_cpu) && !options.trace.focus);
    outcome.arguments = binder_.bind(scenario, *outcome.kernel, stop);

    const auto& kernel =
        options.build == BuildChoice::AsWritten ? as_written(*outcome.kernel) : outcome.kernel->optimised;
    if (options.maps_bytes) cut_into_accessed_pieces(outcome.arguments, *kernel);
    if (const auto broken = check_limits(outcome, *kernel, stop)) {
        outcome.engine = gpu_ ? EngineKind::Gpu : EngineKind::Cpu;
        outcome.findings = {{*broken}};
    } else {
        Trace& traced = outcome.trace.emplace(trace(kernel, outcome, options, stop));
        if (traced.stop && traced.stop->reason == rules::StepBudget && options.trace.patience.count() == 0)
            traced.stop->evidence = Endlessness::PastGivenBudget;
        else if (traced.stop)
            traced.stop = replay::with_evidence(*traced.stop, kernel, scenario.launch, outcome.arguments, stop);
        // A program's launches run one at a time here, but on a card the host or another stream may end the wait.
        if (traced.stop && traced.stop->evidence == Endlessness::WaitsInVain && may_run_beside_others(scenario))
            traced.stop->evidence = Endlessness::Unknown;
        outcome.engine = traced.engine;
        outcome.findings = find_all(traced);
        if (options.build == BuildChoice::Both) add_errors_as_written(outcome, options, stop);
    }
    outcome.untimed = why_untimed(outcome, options.build);
    if (outcome.untimed == Untimed::NoCard && gpu_ && !card_can_run(*kernel, scenario.launch))
        outcome.untimed = Untimed::OtherArchitecture;
    // The code is timed as this card assembles it, which may take more registers than the target or its cap gives.
    if (!outcome.untimed && gpu_ && !gpu_->timer.can_launch(outcome.kernel, scenario.launch.block))
        outcome.untimed = Untimed::TooManyRegisters;
    return outcome;
}

Trace Runner::trace(const std::shared_ptr<const Kernel>& kernel, const Outcome& outcome, const RunOptions& options,
                    const std::stop_token& stop) {
    TraceOptions chosen = outcome.with_limits(options.trace);
    chosen.counts_traffic = kernel == outcome.kernel->optimised && !chosen.focus;
    if (kernel == outcome.kernel->optimised && kernel->recurses) limit_stack(outcome, chosen, stop);
    Trace traced = trace_on_an_engine(kernel, outcome, chosen, options.on_cpu, stop);
    replay::settle_fenced_races(traced, kernel, outcome.arguments, chosen, stop);
    return traced;
}

Trace Runner::trace_on_an_engine(const std::shared_ptr<const Kernel>& kernel, const Outcome& outcome,
                                 const TraceOptions& options, bool on_cpu, const std::stop_token& stop) {
    const auto on = [&](Engine& engine) {
        return trace_launch(engine, kernel, outcome.scenario.launch, outcome.arguments, options, stop);
    };
    if (!gpu_ || on_cpu || !card_can_run(*kernel, outcome.scenario.launch)) return on(cpu_);
    if (kernel->can_deadlock) {
        // No flag can free a warp that waits on the card, so the CPU engine has to finish the launch first.
        Trace rehearsal = on(cpu_);
        if (rehearsal.stop) return rehearsal;
    }
    try {
        return on(gpu_->engine);
    } catch (const Error& error) {
        recover_from(error);
    }
    return on(cpu_);
}

void Runner::add_errors_as_written(Outcome& outcome, RunOptions options, const std::stop_token& stop) {
    // PTX has one build only.
    if (has_any(outcome.findings, Severity::Error) || !outcome.kernel->job) return;
    options.trace.watch.reset();
    try {
        const auto& kernel = as_written(*outcome.kernel);
        // Arrays that the optimiser dropped may not fit; that is no fault of the launch that the card would run.
        if (check_limits(outcome, *kernel, stop)) throw Error(Problem::AsWrittenTooCostly);
        const Trace traced = trace(kernel, outcome, options, stop);
        if (traced.stop && traced.stop->reason != rules::Deadlock)
            outcome.as_written_skipped = Error(Problem::AsWrittenTooCostly);
        std::vector<Finding> errors = find_all(traced);
        // This build is slower and takes more steps, so running out of either says nothing about the kernel.
        std::erase_if(errors, [](const Finding& finding) {
            const auto* stopped = std::get_if<Stop>(&finding.detail);
            return finding.severity() != Severity::Error || (stopped != nullptr && stopped->reason != rules::Deadlock);
        });
        // A constant that reaches its store through a call is no constant in this build.
        for (const Finding& known : outcome.findings)
            if (known.kind() == FindingKind::PossibleRace)
                std::erase_if(errors, [&](const Finding& error) {
                    return error.kind() == FindingKind::Race && error.buffer() == known.buffer();
                });
        for (Finding& error : errors) error.only_as_written = true;
        outcome.findings.insert(outcome.findings.begin(), errors.begin(), errors.end());
        if (!errors.empty()) outcome.untimed = Untimed::HasErrors;
    } catch (const Error& error) {
        // The optimised build's result is finished, and stands without this one.
        if (error.problem() != Problem::UnsupportedInstruction && error.problem() != Problem::NotEnoughMemory &&
            error.problem() != Problem::OutOfMemory && error.problem() != Problem::CardOutOfMemory &&
            error.problem() != Problem::AsWrittenTooCostly)
            throw;
        outcome.as_written_skipped = error;
    }
}

void Runner::recover_from(const Error& error) {
    if (error.problem() == Problem::TooLongForDisplay) return;
    const bool is_lost = error.problem() == Problem::CardFailed || error.problem() == Problem::CardSilent;
    if (choice_ == EngineChoice::Gpu || (!is_lost && error.problem() != Problem::CardOutOfMemory)) throw error;
    // A card that is merely too small for this launch stays for the next one.
    if (!is_lost) return;
    gpu_.reset();
    status_.card.reset();
    status_.why_no_card = error;
}

}  // namespace gridlens
