#include "gpu/run/runner.h"

#include <algorithm>
#include <utility>

#include "gpu/device/laboratory.h"
#include "gpu/device/timer.h"

namespace gridlens {
namespace {

/// The oldest that CUDA 13 compiles for. Using it everywhere gives every machine the same PTX, and so the same trace.
constexpr int usual_architecture = 75;
/// That of the built-in measurements, so that with no card occupancy and times are of the same one.
constexpr int cardless_architecture = 90;
constexpr std::size_t kept_kernels = 32;

std::optional<Untimed> why_untimed(const Outcome& outcome, BuildChoice build) {
    if (has_any(outcome.findings, Severity::Error)) return Untimed::HasErrors;
    if (outcome.engine != EngineKind::Gpu) return Untimed::NoCard;
    // Without the probes, an unset index could fault the card, and a split barrier could hang it.
    for (const FindingKind kind : {FindingKind::Uninitialized, FindingKind::DivergentBarrier})
        if (std::ranges::count(outcome.findings, kind, &Finding::kind) != 0) return Untimed::Unpredictable;
    if (outcome.kernel->optimised->prints) return Untimed::Prints;
    if (build == BuildChoice::AsWritten) return Untimed::OtherBuild;
    return std::nullopt;
}

const std::shared_ptr<const Kernel>& as_written(const CompiledKernel& kernel) {
    if (const auto* error = std::get_if<Error>(&kernel.as_written)) throw Error(*error);
    return std::get<std::shared_ptr<const Kernel>>(kernel.as_written);
}

device::CleanLaunch as_clean(const Outcome& outcome) {
    return {outcome.kernel, outcome.arguments, outcome.trace.value()};
}

}  // namespace

struct Runner::Gpu {
    Gpu(std::shared_ptr<device::Card> card, device::OwnCode code) : engine(std::move(card), std::move(code)) {}

    device::GpuEngine engine;
    device::Timer timer{engine};
    std::optional<device::LoadedModule> experiments;
};

Runner::Runner(EngineChoice choice, PictureMaker make_picture) : choice_(choice), binder_(std::move(make_picture)) {}

Runner::~Runner() = default;

const EngineStatus& Runner::status() {
    if (choice_ != EngineChoice::Cpu && !std::exchange(looked_for_card_, true)) {
        try {
            open_card();
        } catch (const Error& error) {
            status_.why_no_card = error;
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
    gpu_ = std::make_unique<Gpu>(
        card, device::compile_own_code(compiler_, std::min(info.architecture, usual_architecture), info.architecture));
    status_.card = std::move(card);
}

int Runner::architecture() const {
    return gpu_ ? std::min(gpu_->engine.card()->info().architecture, usual_architecture) : usual_architecture;
}

std::shared_ptr<const CompiledKernel> Runner::compile(const Source& source, const std::string& kernel,
                                                      const std::stop_token& stop) {
    status();
    for (const Compiled& known : compiled_)
        if (known.source == source && (known.name == kernel || (known.name.empty() && known.kernel->name == kernel)))
            return known.kernel;
    auto compiled = std::make_shared<CompiledKernel>(compile_kernel(compiler_, source, kernel, architecture(), stop));
    if (compiled_.size() == kept_kernels) compiled_.pop_back();
    compiled_.push_front({source, kernel, compiled});
    return compiled;
}

std::vector<std::string> Runner::list_kernels(const Source& source, const std::stop_token& stop) {
    status();
    return gridlens::list_kernels(compiler_, source, architecture(), stop);
}

Outcome Runner::run(const Scenario& scenario, const RunOptions& options, const std::stop_token& stop) {
    Outcome outcome;
    outcome.scenario = scenario;
    outcome.build = options.build;
    outcome.kernel = compile(scenario.source, scenario.kernel, stop);
    outcome.kernel_name = outcome.kernel->name;
    outcome.signature = outcome.kernel->signature;
    outcome.arguments = binder_.bind(scenario, *outcome.kernel);

    const auto& kernel =
        options.build == BuildChoice::AsWritten ? as_written(*outcome.kernel) : outcome.kernel->optimised;
    if (const auto broken = find_broken_limit(scenario.launch, kernel->limits())) {
        outcome.engine = gpu_ ? EngineKind::Gpu : EngineKind::Cpu;
        outcome.findings = {{*broken}};
    } else {
        const Trace& traced = outcome.trace.emplace(trace(kernel, outcome, options, stop));
        outcome.engine = traced.engine;
        outcome.findings = find_all(traced);
        if (options.build == BuildChoice::Both) add_errors_as_written(outcome, options, stop);
    }
    outcome.untimed = why_untimed(outcome, options.build);
    if (!outcome.untimed && gpu_ && !gpu_->timer.can_launch(outcome.kernel, scenario.launch.block))
        outcome.untimed = Untimed::TooManyRegisters;
    return outcome;
}

Trace Runner::trace(const std::shared_ptr<const Kernel>& kernel, const Outcome& outcome, const RunOptions& options,
                    const std::stop_token& stop) {
    const auto on = [&](Engine& engine) {
        TraceOptions chosen = options.trace;
        chosen.counts_traffic = kernel == outcome.kernel->optimised && !chosen.focus;
        return trace_launch(engine, kernel, outcome.scenario.launch, outcome.arguments, chosen, stop);
    };
    if (!gpu_ || options.on_cpu) return on(cpu_);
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
        if (find_broken_limit(outcome.scenario.launch, kernel->limits())) return;
        std::vector<Finding> errors = find_all(trace(kernel, outcome, options, stop));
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
        if (error.problem() != Problem::UnsupportedInstruction) throw;
        outcome.as_written_skipped = error;
    }
}

template <class Work>
auto Runner::on_card(Work work) -> std::optional<decltype(work())> {
    if (!gpu_) return std::nullopt;
    try {
        return work();
    } catch (const Error& error) {
        recover_from(error);
    }
    return std::nullopt;
}

std::vector<SmLimits> Runner::architectures() {
    std::vector<SmLimits> all;
    if (status().card) all.push_back(status_.info->sm);
    for (const Architecture& known : known_architectures())
        if (std::ranges::count(toolkit().architectures, known.limits.architecture) != 0 &&
            std::ranges::count(all, known.limits.architecture, &SmLimits::architecture) == 0)
            all.push_back(known.limits);
    std::ranges::sort(all, {}, &SmLimits::architecture);
    return all;
}

SmLimits Runner::limits_of(int architecture) {
    const std::vector<SmLimits> known = architectures();
    if (architecture == 0) architecture = gpu_ ? status_.info->architecture : cardless_architecture;
    const auto sm = std::ranges::find(known, architecture, &SmLimits::architecture);
    if (sm == known.end()) {
        std::string names;
        for (const SmLimits& each : known)
            names += (names.empty() ? "" : ", ") + format_architecture(each.architecture);
        throw Error(Problem::UnknownArchitecture, {format_architecture(architecture), names});
    }
    return *sm;
}

std::optional<Resources> Runner::resources(const std::shared_ptr<const CompiledKernel>& kernel, Target target,
                                           const std::stop_token& stop) {
    auto& by_target = resources_.get(kernel, [] { return std::map<std::pair<int, int>, std::optional<Resources>>(); });
    const std::pair key(target.architecture, target.register_cap);
    if (by_target.contains(key)) return by_target[key];
    try {
        Resources found = find_resources(compiler_, *kernel, target, stop);
        // What is timed was assembled by the driver, which may be newer than the toolkit.
        if (gpu_ && target.architecture == status_.info->architecture)
            found.registers =
                on_card([&] { return gpu_->timer.registers(kernel, target.register_cap); }).value_or(found.registers);
        by_target[key] = found;
    } catch (const Error& error) {
        if (error.problem() != Problem::CompileFailed && error.problem() != Problem::CompilerStopped) throw;
    }
    return by_target[key];
}

std::shared_ptr<const Traffic> Runner::count_after_card(const Outcome& outcome, const TraceOptions& options,
                                                        const std::stop_token& stop) {
    const std::shared_ptr<const Kernel>& kernel = outcome.kernel->optimised;
    const auto on = [&](Engine& engine) {
        return count_traffic(engine, kernel, outcome.scenario.launch, outcome.arguments, options, stop);
    };
    std::shared_ptr<const Traffic> counted = on_card([&] { return on(gpu_->engine); }).value_or(nullptr);
    if (!counted || (!kernel->can_spin && !kernel->can_deadlock)) return counted;
    // Where lanes could wait for each other, the card lets them drift apart, and differently with probes than without.
    constexpr std::uint64_t most_recounted_lines = std::uint64_t{1} << 27;
    std::uint64_t lines = 0;
    for (const LineActivity& line : counted->lines) lines += line.lanes;
    try {
        if (auto exact = lines <= most_recounted_lines ? on(cpu_) : nullptr) return exact;
    } catch (const Error& error) {
        if (error.problem() != Problem::UnsupportedInstruction) throw;
    }
    return counted;
}

Profile Runner::profile(const Outcome& outcome, Target target, const TraceOptions& options,
                        const std::stop_token& stop) {
    const SmLimits sm = limits_of(target.architecture);
    target.architecture = sm.architecture;
    Profile profile{{}, target, resources(outcome.kernel, target, stop), {}, {}};
    if (!outcome.trace) return profile;
    const Launch& launch = outcome.scenario.launch;
    if (profile.resources) profile.occupancy = find_occupancy(sm, *profile.resources, launch);
    profile.traffic = outcome.trace->traffic;
    if (outcome.engine == EngineKind::Gpu && outcome.build != BuildChoice::AsWritten && !outcome.trace->stop)
        profile.traffic = count_after_card(outcome, options, stop);
    if (!has_any(outcome.findings, Severity::Error))
        profile.hints =
            find_hints(*outcome.trace, profile.traffic.get(), profile.resources ? &*profile.resources : nullptr);
    return profile;
}

std::optional<Timing> Runner::time(const Outcome& outcome, HostMemory memory, const std::stop_token& stop) {
    if (outcome.untimed) return std::nullopt;
    return on_card([&] { return gpu_->timer.time(as_clean(outcome), memory, stop); });
}

std::optional<Measurement> Runner::time_kernel(const Outcome& outcome, int register_cap, const std::stop_token& stop) {
    // A cap is what lets a block that needs too many registers launch at all.
    if (outcome.untimed && outcome.untimed != Untimed::TooManyRegisters) return std::nullopt;
    if (on_card([&] { return gpu_->timer.can_launch(outcome.kernel, outcome.scenario.launch.block, register_cap); }) !=
        true)
        return std::nullopt;
    return on_card([&] { return gpu_->timer.time_kernel(as_clean(outcome), register_cap, stop); });
}

std::optional<Schedule> Runner::record_schedule(const Outcome& outcome) {
    if (outcome.untimed || outcome.scenario.launch.grid.count() > most_scheduled_blocks) return std::nullopt;
    return on_card([&] { return gpu_->timer.record_schedule(as_clean(outcome)); });
}

std::optional<Timeline> Runner::record_timeline(const Outcome& outcome, const std::stop_token& stop) {
    if (outcome.untimed) return std::nullopt;
    return on_card([&] { return gpu_->timer.record_timeline(as_clean(outcome), stop); });
}

std::optional<Trials> Runner::run_experiment(Experiment experiment, const std::stop_token& stop) {
    status();
    return on_card([&] {
        if (!gpu_->experiments)
            gpu_->experiments.emplace(status_.card,
                                      device::compile_own_file(compiler_, "gpu/device/experiments.cu", architecture()));
        return device::run_experiment(status_.card, *gpu_->experiments, experiment, stop);
    });
}

void Runner::recover_from(const Error& error) {
    const bool is_lost = error.problem() == Problem::CardFailed || error.problem() == Problem::CardSilent;
    if (choice_ == EngineChoice::Gpu || (!is_lost && error.problem() != Problem::CardOutOfMemory)) throw error;
    // A card that is merely too small for this launch stays for the next one.
    if (!is_lost) return;
    gpu_.reset();
    status_.card.reset();
    status_.why_no_card = error;
}

}  // namespace gridlens
