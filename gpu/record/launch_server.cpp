#include "gpu/record/launch_server.h"

#include <driver_types.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "gpu/compile/names.h"
#include "gpu/examine/examine.h"
#include "gpu/record/buffer_shapes.h"
#include "gpu/record/capture.h"
#include "gpu/record/fill_check.h"
#include "gpu/record/size_causes.h"
#include "gpu/run/scattered_buffers.h"

namespace gridlens::record {
namespace {

/// A lower address is taken for a null pointer with an index added, and not for host memory.
constexpr Word lowest_host_address = 1 << 22;

/// Finding the cause of a finding takes several more runs, so it is not tried for a slower launch.
constexpr std::chrono::seconds longest_examined_launch(1);

/// The user cannot change a library's insides. An error there still counts, because wrong arguments can cause it.
///
/// The exception is a kernel whose blocks wait for their predecessors, as `thrust::unique` does to move elements down
/// in place. A block overwrites only what the blocks that it waited for have read. They publish that without a fence,
/// which looks like a race between a read and a write.
void drop_findings_about_insides(Outcome& outcome) {
    std::erase_if(outcome.findings, [&](const Finding& finding) {
        const Race* race = std::get_if<Race>(&finding.detail);
        const bool is_ordered_by_waiting = race != nullptr && outcome.kernel->optimised->can_spin && race->second &&
                                           !race->second->writes && race->first.where.line == 0 &&
                                           race->second->where.line == 0;
        return finding.severity() != Severity::Error || is_ordered_by_waiting;
    });
}

int refusal_status(const BrokenLimit& broken, const compile::Toolkit& toolkit) {
    if (broken.limit == LaunchLimit::CooperativeBlocks) return cudaErrorCooperativeLaunchTooLarge;
    if (broken.limit == LaunchLimit::Registers) return cudaErrorLaunchOutOfResources;
    const bool is_shape = broken.limit < LaunchLimit::SharedBytes;
    return is_shape && toolkit.version < 13000 ? cudaErrorInvalidConfiguration : cudaErrorInvalidValue;
}

const Fault* find_wild_access(const Trace& trace) {
    const auto wild = std::ranges::find(trace.faults, MemoryKind::Nowhere, &Fault::memory);
    return wild == trace.faults.end() ? nullptr : &*wild;
}

/// The launch fails only for what a card is sure to notice. A card lets most accesses just past a buffer through.
int fault_status(const Trace& trace) {
    if (trace.trapped && trace.trapped->misuse == rules::OutsideSurface) return cudaErrorIllegalAddress;
    if (trace.trapped) return trace.trapped->condition.empty() ? cudaErrorLaunchFailure : cudaErrorAssert;
    if (find_wild_access(trace) != nullptr) return cudaErrorIllegalAddress;
    return std::ranges::count(trace.faults, rules::Misaligned, &Fault::kind) != 0 ? cudaErrorMisalignedAddress
                                                                                  : cudaSuccess;
}

std::string assert_message_of(const Outcome& outcome) {
    const std::optional<Trapped>& trapped = outcome.trace->trapped;
    if (!trapped || trapped->condition.empty()) return {};
    const auto [block, thread] = outcome.scenario.launch.id_of(trapped->thread);
    return fmt::format("{}:{}: {}: block: [{},{},{}], thread: [{},{},{}] Assertion `{}` failed.\n", trapped->where.file,
                       trapped->where.line, outcome.kernel_name, block.x, block.y, block.z, thread.x, thread.y,
                       thread.z, trapped->condition);
}

Dim3 to_dim3(const protocol::LaunchDimensions& size) { return {size.x, size.y, size.z}; }

/// A negative `int` of the program's also becomes the largest value, and so is refused as too large.
std::uint32_t saturated(Word value) { return static_cast<std::uint32_t>(std::min<Word>(value, UINT32_MAX)); }

}  // namespace

LaunchServer::LaunchServer(RuntimeState& runtime, Runner& runner, const RunOptions& options, std::size_t data_budget,
                           std::stop_token stop)
    : runtime_(runtime),
      runner_(runner),
      options_(options),
      stop_(std::move(stop)),
      budget_(data_budget),
      repeats_(runtime) {}

Response<protocol::RegisterKernel> LaunchServer::handle(const protocol::RegisterKernel& request) {
    if (request.module >= runtime_.modules.size()) return {cudaErrorInvalidResourceHandle};
    const std::string symbol = runtime_.program.read_string(request.mangled_name);

    kernels_[request.host_function] = {request.module, runtime_.modules[request.module]->kernel_name_of(symbol)};
    return {};
}

LaunchServer::RegisteredKernel* LaunchServer::find(Address host_function) {
    const auto found = kernels_.find(host_function);
    if (found == kernels_.end()) return nullptr;
    RegisteredKernel& kernel = found->second;
    if (!kernel.compiled)
        kernel.compiled = runner_.kernels().compile(runtime_.modules[kernel.module]->source, kernel.name, stop_);
    return &kernel;
}

std::optional<KernelResources> LaunchServer::resources_of(const RegisteredKernel& kernel) {
    return runner_.kernels().resources(kernel.compiled, {runtime_.device.info().architecture}, stop_);
}

Response<protocol::FuncGetAttributes> LaunchServer::handle(const protocol::FuncGetAttributes& request) {
    const RegisteredKernel* kernel = find(request.host_function);
    const std::optional<KernelResources> resources = kernel != nullptr ? resources_of(*kernel) : std::nullopt;
    if (!resources) return {cudaErrorInvalidDeviceFunction};
    const Word threads =
        std::min<Word>(runtime_.device.info().sm.most_block_threads(static_cast<int>(resources->registers)),
                       kernel->compiled->optimised->limits().launch_bounds.value_or(UINT32_MAX));
    return {cudaSuccess,
            {.registers = resources->registers,
             .static_shared_bytes = resources->shared_bytes,
             .local_bytes = resources->stack_bytes,
             .max_block_threads = saturated(threads)}};
}

Response<protocol::OccupancyMaxActiveBlocks> LaunchServer::handle(const protocol::OccupancyMaxActiveBlocks& request) {
    const RegisteredKernel* kernel = find(request.host_function);
    const std::optional<KernelResources> resources = kernel != nullptr ? resources_of(*kernel) : std::nullopt;
    if (!resources) return {cudaErrorInvalidDeviceFunction};
    const Launch launch{{}, {saturated(request.block_threads)}, saturated(request.dynamic_shared_bytes)};
    if (launch.block.x == 0) return {cudaErrorInvalidValue};
    if (launch.shared_bytes > kernel->shared_limit.value_or(usual_shared_bytes - resources->shared_bytes))
        return {cudaSuccess, {0}};
    const std::optional<Occupancy> found = find_occupancy(runtime_.device.info().sm, *resources, launch);
    return {cudaSuccess, {found ? found->blocks : 0}};
}

Response<protocol::GetParameterSize> LaunchServer::handle(const protocol::GetParameterSize& request) {
    const RegisteredKernel* kernel = find(request.host_function);
    if (kernel == nullptr || request.index >= kernel->compiled->parameter_bytes.size()) return {};
    return {cudaSuccess, {kernel->compiled->parameter_bytes[request.index]}};
}

Response<protocol::GetDynamicSharedLimit> LaunchServer::handle(const protocol::GetDynamicSharedLimit& request) {
    const RegisteredKernel* kernel = find(request.host_function);
    if (kernel == nullptr) return {cudaErrorInvalidDeviceFunction};
    const std::uint32_t static_bytes = kernel->compiled->optimised->static_shared_bytes;
    return {cudaSuccess,
            {kernel->shared_limit.value_or(usual_shared_bytes - std::min(static_bytes, usual_shared_bytes))}};
}

Response<protocol::SetDynamicSharedLimit> LaunchServer::handle(const protocol::SetDynamicSharedLimit& request) {
    RegisteredKernel* kernel = find(request.host_function);
    if (kernel == nullptr) return {cudaErrorInvalidDeviceFunction};
    const std::uint32_t limit = saturated(request.bytes);
    const Word total = Word{limit} + kernel->compiled->optimised->static_shared_bytes;
    if (std::cmp_greater(total, runtime_.device.info().sm.most_block_shared_bytes())) return {cudaErrorInvalidValue};
    kernel->shared_limit = limit;
    return {};
}

Response<protocol::SetStackLimit> LaunchServer::handle(const protocol::SetStackLimit& request) {
    constexpr Word most_stack_bytes = Word{512} * 1024;
    if (request.bytes > most_stack_bytes) return {cudaErrorInvalidValue};
    stack_limit_ = saturated(request.bytes);
    return {};
}

/// The maps of a trace know whole elements of buffers. Two streams may well use different members of one struct, or
/// halves of one variable, so where that can matter the launch is run once more, for maps of its bytes.
std::vector<Footprint> LaunchServer::find_footprints(const Outcome& outcome, bool is_child) {
    const auto is_seen_by_host = [&](Address address) {
        const Allocation* allocation = runtime_.memory.find(address);
        return allocation != nullptr && allocation->host_address != 0;
    };
    bool can_race = is_child || runtime_.streams.has_had_several();
    bool is_coarse = false;
    for (const Buffer& buffer : outcome.arguments.buffers) {
        can_race |= is_seen_by_host(buffer.address);
        is_coarse |= (buffer.type.fields.size() != 1 || buffer.is_indirect) &&
                     buffer.type.bytes > outcome.kernel->optimised->smallest_global_access();
    }
    for (const KernelVariable& variable : outcome.kernel->optimised->globals) {
        if (is_of_library(variable.name)) continue;
        can_race |= is_seen_by_host(variable.address);
        is_coarse |= !variable.full_name.starts_with("$texts") && !variable.symbol.starts_with("__cudart_");
    }
    if (!can_race || !is_coarse) return footprints_of(*outcome.trace, runner_.engines());
    RunOptions options = options_;
    options.build = BuildChoice::Optimised;
    options.maps_bytes = true;
    options.trace.checks_races = false;
    return footprints_of(runner_.run(outcome.scenario, options, stop_).trace.value(), runner_.engines());
}

std::optional<std::vector<Bytes>> LaunchServer::read_arguments(const CompiledKernel& kernel, Word address) {
    std::vector<Word> addresses(kernel.parameter_bytes.size());
    if (!runtime_.program.read_bytes(address, std::as_writable_bytes(std::span(addresses)))) return std::nullopt;
    std::vector<Bytes> arguments;
    for (std::size_t index = 0; index < addresses.size(); ++index)
        if (!runtime_.program.read_bytes(addresses[index], arguments.emplace_back(kernel.parameter_bytes[index])))
            return std::nullopt;
    return arguments;
}

Response<protocol::LaunchKernel> LaunchServer::handle(const protocol::LaunchKernel& request) {
    const RegisteredKernel* kernel = find(request.host_function);
    const StreamHandle stream = request.stream;
    if (kernel == nullptr) return {cudaErrorInvalidDeviceFunction};
    if (!runtime_.streams.exists(stream)) return {cudaErrorInvalidResourceHandle};
    std::optional<std::vector<Bytes>> arguments = read_arguments(*kernel->compiled, request.arguments);
    if (!arguments) return {cudaErrorInvalidValue};

    const LaunchCall call{*kernel,
                          {to_dim3(request.grid), to_dim3(request.block), saturated(request.dynamic_shared_bytes)},
                          std::move(*arguments),
                          stream,
                          request.is_cooperative};
    LaunchResult result = run_launch(call);
    const int status = result.status;
    run_children(call, std::move(result));
    return {status};
}

LaunchServer::LaunchResult LaunchServer::run_launch(const LaunchCall& call) {
    const RegisteredKernel& kernel = call.kernel;
    const std::shared_ptr<const ProgramModule>& module = runtime_.modules[kernel.module];
    LaunchCapture capture(runtime_, runner_.engines(), kernel.module, *kernel.compiled, call.launch, call.arguments,
                          call.is_cooperative);
    Scenario& scenario = capture.scenario();
    shape_by_arguments(scenario, *kernel.compiled);
    scenario.source = module->source;
    scenario.kernel = kernel.name;
    scenario.recorded->shared_limit = kernel.shared_limit;
    scenario.recorded->stack_limit = stack_limit_;
    // A kernel launches another to do a part of the work.
    if (call.parent)
        for (const auto& [name, spec] : scenario.buffers) scenario.recorded->divided_buffers.insert(name);
    if (!call.parent && serve_as_repeat(capture, module, call.stream)) return {};

    const auto start = std::chrono::steady_clock::now();
    Outcome outcome = check_launch(scenario);
    const bool is_quick = std::chrono::steady_clock::now() - start < longest_examined_launch;
    shape_by_accesses(outcome);
    const std::size_t call_index = runtime_.list_call(
        {.kind = RuntimeCall::Launch, .is_refused = !outcome.trace, .module = module, .parent = call.parent});
    runtime_.transcript.engine = outcome.engine;
    store_report(call_index, outcome, is_quick);
    if (!outcome.trace)
        return {refusal_status(std::get<BrokenLimit>(outcome.findings.front().detail), runner_.compiler().toolkit())};
    if (outcome.trace->stop) throw KernelStopped();

    blame_pointers(capture, outcome);
    blame_fills(runtime_, outcome, options_.trace, stop_);
    std::vector<NotedLaunch> children = capture.write_back(*outcome.trace, *outcome.trace);
    std::string printed = outcome.trace->printed_text();
    // Output that has to wait is limited, as it is by the printf buffer of a card.
    if (!runtime_.streams.has_unwaited()) unprinted_bytes_ = 0;
    unprinted_bytes_ += printed.size();
    if (unprinted_bytes_ > Transcript::most_output_bytes) {
        runtime_.transcript.output_is_cut = true;
        printed = {};
    }
    std::vector<Footprint> footprints = capture.in_allocations(find_footprints(outcome, call.parent.has_value()));
    mark_shared_with_host(footprints, *outcome.kernel->optimised, outcome.scenario.source);
    gaps_.enter(call_index, outcome, footprints);
    if (!call.parent && fault_status(*outcome.trace) == cudaSuccess)
        repeats_.remember(outcome, {call_index, runtime_.transcript.steps[call_index].report, footprints});
    runtime_.enqueue(
        {call.stream, call_index, std::move(printed), assert_message_of(outcome), fault_status(*outcome.trace)},
        footprints);
    return {cudaSuccess, call_index, std::move(footprints), std::move(children)};
}

bool LaunchServer::serve_as_repeat(LaunchCapture& capture, const std::shared_ptr<const ProgramModule>& module,
                                   StreamHandle stream) {
    Scenario& scenario = capture.scenario();
    std::optional<RepeatFinder::Repeat> repeat = repeats_.find(scenario);
    if (!repeat) return false;
    CheckedLaunch& earlier = repeat->earlier;
    const Outcome& checked = earlier.report->outcome;
    if (repeat->must_run) {
        RunOptions untraced = options_;
        untraced.build = BuildChoice::Optimised;
        untraced.trace.focus = ThreadRange{};
        untraced.trace.is_known_to_end = !checked.trace->divergent_barrier;
        const Outcome outcome = runner_.run(scenario, untraced, stop_);
        if (!outcome.trace || outcome.trace->stop) return false;
        capture.write_back(*outcome.trace, *checked.trace);
    }
    for (const auto& [address, bits] : repeat->written_bits) runtime_.memory.find(address)->set_written_bits(bits);
    for (auto& [name, spec] : scenario.buffers) {
        spec.shape = checked.scenario.buffers.at(name).shape;
        spec.follows = checked.scenario.buffers.at(name).follows;
    }
    const std::size_t call_index = runtime_.list_call(
        {.kind = RuntimeCall::Launch, .report = earlier.report, .module = module, .repeats = earlier.call_index});
    if (!checked.is_in_library()) budget_.offer(runtime_.transcript, call_index, scenario, false);
    gaps_.enter(call_index, checked);
    runtime_.enqueue({stream, call_index}, std::move(earlier.footprints));
    return true;
}

/// A launch with the shape and scalars of an earlier one is not logged again. Nor are the later turns of a loop that
/// only counts up an argument.
Outcome LaunchServer::check_launch(const Scenario& scenario) {
    constexpr std::size_t most_logged_per_line = 4;
    LoggedLaunches& logged = logged_[{runtime_.where, scenario.kernel}];
    const std::pair key(scenario.launch, scenario.scalars);
    const bool is_new = logged.shapes_and_scalars.size() < most_logged_per_line &&
                        std::ranges::count(logged.shapes_and_scalars, key) == 0;
    if (is_new) logged.shapes_and_scalars.push_back(key);
    Outcome outcome = examine(runner_, scenario, {.run = options_, .last = Stage::Run}, stop_).outcome;
    const ExamineOptions checks{
        .run = options_, .last = Stage::Check, .follows_values = is_new && !outcome.is_in_library()};
    outcome = examine(runner_, Examination{std::move(outcome), Stage::Run}, checks, stop_).outcome;
    if (outcome.is_in_library()) drop_findings_about_insides(outcome);

    logged.scattered_buffers.merge(outcome.scattered_buffers);
    outcome.scattered_buffers = logged.scattered_buffers;
    drop_gaps_left_by_data(outcome);
    return outcome;
}

void LaunchServer::blame_pointers(const LaunchCapture& capture, const Outcome& outcome) {
    // A pointer that the kernel never follows does no harm.
    const Fault* wild = find_wild_access(*outcome.trace);
    if (wild == nullptr) return;
    std::map<std::string, Word> strays = capture.stray_pointers();
    if (strays.empty()) strays[""] = static_cast<Word>(wild->offset);
    for (const auto& [parameter, address] : strays) {
        HostFinding finding{
            .mistake = HostFindingKind::HostPointer, .kernel = outcome.kernel_name, .parameter = parameter};
        if (const AddressSpace::Freed* freed = runtime_.memory.find_freed(address)) {
            finding.mistake = HostFindingKind::UsedAfterFree;
            finding.operand = freed->known_as;
            finding.other_line = freed->line;
        } else if (protocol::is_cuda_address(address) ||
                   (parameter.empty() && (address < lowest_host_address || address >> 47 != 0))) {
            continue;
        }
        runtime_.blame_last_call(std::move(finding));
    }
}

void LaunchServer::store_report(std::size_t call_index, Outcome outcome, bool is_quick) {
    const bool is_notable = seen_.insert(similarity_key(runtime_.where, outcome)).second;
    // A first report is stored at once, so that the launch has one even if the user stops the work below.
    runtime_.transcript.steps[call_index].report = std::make_shared<LaunchReport>(without_data({outcome, {}, {}}));
    if (!outcome.is_in_library()) budget_.offer(runtime_.transcript, call_index, outcome.scenario, is_notable);
    // Causes take further runs, so they are looked for only once among launches that are alike.
    const Stage last = is_notable && is_quick ? Stage::Explain : Stage::Measure;
    Examination found = examine(runner_, Examination{std::move(outcome), Stage::Check},
                                {.run = options_, .last = last, .profiles = true}, stop_);
    if (is_notable) add_size_causes(runtime_, found.outcome, found.causes);
    if (found.outcome.is_in_library()) found.profile.hints.clear();
    LaunchReport report{std::move(found.outcome), std::move(found.profile), std::move(found.causes)};
    if (std::optional<Trace>& trace = report.outcome.trace; trace && !trace->printed.empty()) {
        trace->printed = {{0, trace->printed_text()}};
        printed_bytes_ += trace->printed.front().text.size();
        if (printed_bytes_ > Transcript::most_output_bytes) {
            trace->printed = {};
            trace->printed_too_much = true;
        }
    }
    runtime_.transcript.steps[call_index].report = std::make_shared<LaunchReport>(without_data(std::move(report)));
}

void LaunchServer::report_unwaited() {
    for (const Streams::Work& launch : runtime_.streams.take_finished(runtime_.streams.device_clock())) {
        const RuntimeCall& call = runtime_.transcript.steps[launch.call_index];
        if (call.kind != RuntimeCall::Launch || call.parent) continue;
        runtime_.transcript.add({.mistake = HostFindingKind::MissingSync,
                                 .amount = launch.printed.size(),
                                 .kernel = call.report->outcome.kernel_name,
                                 .where = call.where,
                                 .step = launch.call_index});
    }
}

}  // namespace gridlens::record
