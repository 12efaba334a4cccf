#include "gpu/record/launching.h"

#include <driver_types.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "gpu/compile/names.h"
#include "gpu/record/capture.h"
#include "gpu/record/shapes.h"

namespace gridlens::record {
namespace {

/// Null pointers, with an index added, end up below.
constexpr Word lowest_host_address = 1 << 22;

/// Finding a cause takes several more runs.
constexpr std::chrono::seconds longest_examined_launch(1);

int refusal_status(const BrokenLimit& broken, const compile::Toolkit& toolkit) {
    if (broken.limit == LaunchLimit::Registers) return cudaErrorLaunchOutOfResources;
    const bool is_shape = broken.limit < LaunchLimit::SharedBytes;
    return is_shape && toolkit.version < 13000 ? cudaErrorInvalidConfiguration : cudaErrorInvalidValue;
}

const Fault* find_wild(const Trace& trace) {
    const auto wild = std::ranges::find(trace.faults, MemoryKind::Nowhere, &Fault::memory);
    return wild == trace.faults.end() ? nullptr : &*wild;
}

/// Only what a card is sure to notice. Most accesses just past a buffer it lets through.
int fault_status(const Trace& trace) {
    if (trace.trapped) return trace.trapped->condition.empty() ? cudaErrorLaunchFailure : cudaErrorAssert;
    if (find_wild(trace) != nullptr) return cudaErrorIllegalAddress;
    return std::ranges::count(trace.faults, rules::Misaligned, &Fault::kind) != 0 ? cudaErrorMisalignedAddress
                                                                                  : cudaSuccess;
}

std::string complaint_of(const Outcome& outcome) {
    const std::optional<Trapped>& trapped = outcome.trace->trapped;
    if (!trapped || trapped->condition.empty()) return {};
    const auto [block, thread] = outcome.scenario.launch.id_of(trapped->thread);
    return fmt::format("{}:{}: {}: block: [{},{},{}], thread: [{},{},{}] Assertion `{}` failed.\n", trapped->where.file,
                       trapped->where.line, outcome.kernel_name, block.x, block.y, block.z, thread.x, thread.y,
                       thread.z, trapped->condition);
}

Dim3 dim3_at(const Values& values, std::size_t first) {
    return {static_cast<std::uint32_t>(values[first]), static_cast<std::uint32_t>(values[first + 1]),
            static_cast<std::uint32_t>(values[first + 2])};
}

std::uint32_t saturated(Word bytes) { return static_cast<std::uint32_t>(std::min<Word>(bytes, UINT32_MAX)); }

}  // namespace

Launching::Launching(Runtime& runtime, Runner& runner, std::vector<std::string> kernel_names, const RunOptions& options,
                     std::size_t data_budget, std::stop_token stop)
    : runtime_(runtime),
      runner_(runner),
      kernel_names_(std::move(kernel_names)),
      options_(options),
      stop_(std::move(stop)),
      budget_(data_budget) {}

Answer Launching::name_kernel(const Values& values) {
    const std::string symbol = runtime_.process.read_text(values[1], values[2]);
    const std::string name = compile::function_name(symbol);
    kernels_[values[0]] = {std::ranges::count(kernel_names_, name) != 0 ? name : compile::full_name(symbol)};
    return {};
}

Launching::Known* Launching::find(Word function) {
    const auto found = kernels_.find(function);
    if (found == kernels_.end()) return nullptr;
    Known& known = found->second;
    if (!known.kernel) known.kernel = runner_.compile(runtime_.transcript.source, known.name, stop_);
    return &known;
}

std::optional<Resources> Launching::resources_of(const Known& known) {
    return runner_.resources(known.kernel, {runtime_.device.info().architecture}, stop_);
}

Answer Launching::kernel_info(const Values& values) {
    const Known* known = find(values[0]);
    const std::optional<Resources> resources = known != nullptr ? resources_of(*known) : std::nullopt;
    if (!resources) return {cudaErrorInvalidDeviceFunction};
    const Word threads =
        std::min<Word>(runtime_.device.info().sm.most_block_threads(static_cast<int>(resources->registers)),
                       known->kernel->optimised->limits().launch_bounds.value_or(UINT32_MAX));
    return {cudaSuccess, {resources->registers, resources->shared_bytes, resources->stack_bytes, threads}};
}

Answer Launching::occupancy(const Values& values) {
    const Known* known = find(values[0]);
    const std::optional<Resources> resources = known != nullptr ? resources_of(*known) : std::nullopt;
    if (!resources) return {cudaErrorInvalidDeviceFunction};
    const Launch launch{{}, {saturated(values[1])}, saturated(values[2])};
    if (launch.block.x == 0) return {cudaErrorInvalidValue};
    if (launch.shared_bytes > known->shared_limit.value_or(usual_shared_bytes - resources->shared_bytes))
        return {cudaSuccess, {0}};
    const std::optional<Occupancy> found = find_occupancy(runtime_.device.info().sm, *resources, launch);
    return {cudaSuccess, {found ? found->blocks : 0}};
}

Answer Launching::parameter_bytes(const Values& values) {
    const Known* known = find(values[0]);
    if (known == nullptr || values[1] >= known->kernel->parameter_bytes.size()) return {};
    return {cudaSuccess, {known->kernel->parameter_bytes[values[1]]}};
}

Answer Launching::shared_limit(const Values& values) {
    Known* known = find(values[0]);
    if (known == nullptr) return {cudaErrorInvalidDeviceFunction};
    const std::uint32_t fixed = known->kernel->optimised->static_shared_bytes;
    if (values[1] != 0) {
        if (std::cmp_greater(Word{saturated(values[2])} + fixed, runtime_.device.info().sm.most_block_shared_bytes()))
            return {cudaErrorInvalidValue};
        known->shared_limit = saturated(values[2]);
    }
    return {cudaSuccess, {known->shared_limit.value_or(usual_shared_bytes - std::min(fixed, usual_shared_bytes))}};
}

Answer Launching::set_stack_limit(const Values& values) {
    constexpr Word most_stack_bytes = Word{512} * 1024;
    if (values[0] > most_stack_bytes) return {cudaErrorInvalidValue};
    stack_limit_ = saturated(values[0]);
    return {};
}

/// The maps of a trace know whole elements of buffers. Two streams may well use different members of one struct, or
/// halves of one variable, so where that can matter the launch is run once more, for maps of its bytes.
std::vector<Footprint> Launching::find_footprints(const Outcome& outcome) {
    bool can_race = runtime_.streams.has_had_several();
    bool is_coarse = false;
    for (const Buffer& buffer : outcome.arguments.buffers) {
        can_race |= runtime_.memory.find(buffer.address)->on_host != 0;
        is_coarse |= (buffer.type.fields.size() != 1 || buffer.is_indirect) &&
                     buffer.type.bytes > outcome.kernel->optimised->smallest_global_access();
    }
    for (const KernelVariable& variable : outcome.kernel->optimised->globals) {
        can_race |= runtime_.memory.find(variable.address)->on_host != 0;
        is_coarse |= !variable.full_name.starts_with("$texts") && !variable.symbol.starts_with("__cudart_");
    }
    if (!can_race || !is_coarse) return footprints_of(*outcome.trace);
    RunOptions options = options_;
    options.build = BuildChoice::Optimised;
    options.maps_bytes = true;
    options.trace.checks_order = false;
    return footprints_of(runner_.run(outcome.scenario, options, stop_).trace.value());
}

std::optional<std::vector<Bytes>> Launching::read_arguments(const CompiledKernel& kernel, Word address) {
    std::vector<Word> addresses(kernel.parameter_bytes.size());
    if (!runtime_.process.read_run(address, std::as_writable_bytes(std::span(addresses)))) return std::nullopt;
    std::vector<Bytes> arguments;
    for (std::size_t index = 0; index < addresses.size(); ++index)
        if (!runtime_.process.read_run(addresses[index], arguments.emplace_back(kernel.parameter_bytes[index])))
            return std::nullopt;
    return arguments;
}

Answer Launching::launch(const Values& values) {
    const Known* known = find(values[0]);
    const Word stream = values[8];
    if (known == nullptr) return {cudaErrorInvalidDeviceFunction};
    if (!runtime_.streams.has(protocol::Handle::Stream, stream)) return {cudaErrorInvalidResourceHandle};
    std::optional<std::vector<Bytes>> arguments = read_arguments(*known->kernel, values[9]);
    if (!arguments) return {cudaErrorInvalidValue};

    Capture capture(runtime_, *known->kernel, {dim3_at(values, 1), dim3_at(values, 4), saturated(values[7])},
                    std::move(*arguments));
    Scenario& scenario = capture.scenario();
    shape_by_arguments(scenario, *known->kernel);
    scenario.source = runtime_.transcript.source;
    scenario.kernel = known->name;
    scenario.recorded->shared_limit = known->shared_limit;
    scenario.recorded->stack_limit = stack_limit_;
    const auto start = std::chrono::steady_clock::now();
    Outcome outcome = runner_.run(scenario, options_, stop_);
    const bool is_quick = std::chrono::steady_clock::now() - start < longest_examined_launch;
    shape_by_accesses(outcome);
    const std::size_t step = runtime_.list({.kind = Step::Launch, .is_refused = !outcome.trace});
    runtime_.transcript.engine = outcome.engine;
    keep(step, outcome, is_quick);
    if (!outcome.trace)
        return {refusal_status(std::get<BrokenLimit>(outcome.findings.front().detail), runner_.toolkit())};
    if (outcome.trace->stop) throw Stuck();

    blame_pointers(capture, outcome);
    capture.write_back(*outcome.trace);
    std::string printed = outcome.trace->printed_text();
    // A card's buffer for them is limited too.
    if (!runtime_.streams.has_unwaited()) unprinted_bytes_ = 0;
    unprinted_bytes_ += printed.size();
    if (unprinted_bytes_ > Transcript::most_output_bytes) {
        runtime_.transcript.output_is_cut = true;
        printed = {};
    }
    std::vector<Footprint> footprints = find_footprints(outcome);
    mark_shared_with_host(footprints, *outcome.kernel->optimised, outcome.scenario.source);
    runtime_.queue({stream, step, std::move(printed), complaint_of(outcome), fault_status(*outcome.trace)},
                   std::move(footprints));
    return {};
}

void Launching::blame_pointers(const Capture& capture, const Outcome& outcome) {
    // A pointer that the kernel never follows does no harm.
    const Fault* wild = find_wild(*outcome.trace);
    if (wild == nullptr) return;
    std::map<std::string, Word> strays = capture.stray_pointers();
    if (strays.empty()) strays[""] = static_cast<Word>(wild->offset);
    for (const auto& [parameter, address] : strays) {
        HostFinding finding{.mistake = Mistake::HostPointer, .kernel = outcome.kernel_name, .parameter = parameter};
        if (const AddressSpace::Freed* freed = runtime_.memory.find_freed(address)) {
            finding.mistake = Mistake::UsedAfterFree;
            finding.operand = freed->operand;
            finding.other_line = freed->line;
        } else if (protocol::is_cuda_address(address) ||
                   (parameter.empty() && (address < lowest_host_address || address >> 47 != 0))) {
            continue;
        }
        runtime_.blame(std::move(finding));
    }
}

void Launching::keep(std::size_t step, Outcome outcome, bool is_quick) {
    const bool is_notable = seen_.insert(likeness(runtime_.where, outcome)).second;
    LaunchReport report{std::move(outcome), {}, {}};
    // So that a stop from here on still leaves a report.
    runtime_.transcript.steps[step].report = std::make_shared<LaunchReport>(without_data(report));
    budget_.offer(runtime_.transcript, step, report.outcome.scenario, is_notable);
    gaps_.enter(step, report.outcome);
    report.profile = runner_.profile(report.outcome, options_.trace, stop_);
    if (is_notable && is_quick) report.causes = find_causes(runner_, report.outcome, options_, stop_);
    if (std::optional<Trace>& trace = report.outcome.trace; trace && !trace->printed.empty()) {
        trace->printed = {{0, trace->printed_text()}};
        printed_bytes_ += trace->printed.front().text.size();
        if (printed_bytes_ > Transcript::most_output_bytes) {
            trace->printed = {};
            trace->printed_too_much = true;
        }
    }
    runtime_.transcript.steps[step].report = std::make_shared<LaunchReport>(without_data(std::move(report)));
}

void Launching::report_unwaited() {
    for (const Streams::Work& launch : runtime_.streams.wait(protocol::Handle::Device, 0)) {
        const Step& step = runtime_.transcript.steps[launch.step];
        if (step.kind != Step::Launch) continue;
        runtime_.transcript.add({.mistake = Mistake::MissingSync,
                                 .amount = launch.printed.size(),
                                 .kernel = step.report->outcome.kernel_name,
                                 .where = step.where,
                                 .step = launch.step});
    }
}

}  // namespace gridlens::record
