#include "gpu/record/server.h"

#include <driver_types.h>

#include "gpu/compile/names.h"
#include "gpu/record/copying.h"

namespace gridlens::record {
namespace {

using protocol::Call;
using protocol::Handle;

/// What a runtime still does once a kernel has faulted.
bool outlives_fault(Call call) { return call >= Call::Reset && call != Call::MemoryInfo; }

bool changes_what_is_pending(Call call) {
    return call == Call::Free || call == Call::Copy || call == Call::Set || call == Call::Launch ||
           call == Call::Wait || call == Call::Reset;
}

}  // namespace

Server::Server(Peer& process, Transcript& transcript, Runner& runner, DeviceProfile device, const ptx::Module& module,
               const Options& options, const std::stop_token& stop)
    : runtime_{process, transcript, std::move(device)},
      allocating_(runtime_, module),
      launching_(runtime_, runner, compile::kernel_names(module), options.run, options.data_budget, stop) {}

protocol::Order Server::serve(const protocol::Request& request, const SourceLine& where) {
    runtime_.where = where;
    const auto is_dead = [&] { return runtime_.lasting_status != 0 && !outlives_fault(request.call); };
    const bool lowers_guard = changes_what_is_pending(request.call);
    if (lowers_guard) guard_.lower();
    const Answer answer = is_dead() ? Answer() : dispatch(request.call, request.values);
    // After a fault, no wait can succeed any more.
    if (runtime_.lasting_status != 0) runtime_.pending = {};
    if (lowers_guard) guard_.raise();
    return {protocol::Task::Answer, is_dead() ? runtime_.lasting_status : answer.status, runtime_.lasting_status,
            answer.values};
}

Answer Server::dispatch(Call call, const Values& values) {
    const CardInfo& device = runtime_.device.info();
    switch (call) {
    case Call::NameKernel: return launching_.name_kernel(values);
    case Call::NameVariable: return allocating_.name_variable(values);
    case Call::FindVariable: return allocating_.find_variable(values);
    case Call::Allocate: return allocating_.allocate(values);
    case Call::Register: return allocating_.register_host(values);
    case Call::Free: return allocating_.free(values);
    case Call::Locate: return allocating_.locate(values);
    case Call::Copy: return copy(runtime_, values);
    case Call::Set: return set(runtime_, values);
    case Call::Launch: return launching_.launch(values);
    case Call::KernelInfo: return launching_.kernel_info(values);
    case Call::Occupancy: return launching_.occupancy(values);
    case Call::ParameterBytes: return launching_.parameter_bytes(values);
    case Call::SharedLimit: return launching_.shared_limit(values);
    case Call::StackLimit: return launching_.set_stack_limit(values);
    case Call::Touch: return {cudaSuccess, {guard_.note_fault(values[0]) ? 1U : 0U}};
    case Call::Reset: return reset();
    case Call::Attribute: {
        const std::optional<int> value = runtime_.device.attribute(static_cast<int>(values[0]));
        return {value ? cudaSuccess : cudaErrorInvalidValue, {static_cast<Word>(value.value_or(0))}};
    }
    case Call::DeviceName:
        return {runtime_.process.write_run(
                    values[0], std::as_bytes(std::span(device.name).first(std::min(device.name.size(), values[1] - 1))))
                    ? cudaSuccess
                    : cudaErrorInvalidValue};
    case Call::MemoryInfo:
        return {
            cudaSuccess,
            {device.memory_bytes - std::min(device.memory_bytes, runtime_.memory.used_bytes()), device.memory_bytes}};
    case Call::Lacks:
        throw Error(Problem::MissingCall,
                    {runtime_.process.read_text(values[0], values[1]), std::to_string(runtime_.where.line)});
    default: return serve_streams(call, values).value_or(Answer{cudaErrorInvalidResourceHandle});
    }
}

std::optional<Answer> Server::serve_streams(Call call, const Values& values) {
    Streams& streams = runtime_.streams;
    const auto kind = static_cast<Handle>(values[0]);
    if (call == Call::Create) return Answer{cudaSuccess, {streams.create(kind, values[1])}};
    if (call == Call::Destroy && streams.destroy(kind, values[1])) return Answer();
    if (call == Call::Flags && streams.has(Handle::Stream, values[0]))
        return Answer{cudaSuccess, {streams.flags(values[0])}};
    if (call == Call::RecordEvent && streams.has(Handle::Event, values[0]) && streams.has(Handle::Stream, values[1])) {
        streams.record(values[0], values[1]);
        return Answer();
    }
    if (call == Call::QueueAfterEvent && streams.has(Handle::Stream, values[0]) &&
        streams.has(Handle::Event, values[1])) {
        streams.queue_after(values[0], values[1]);
        return Answer();
    }
    if (call == Call::Wait && streams.has(kind, values[1])) {
        if (runtime_.wait(kind, values[1])) runtime_.list({Step::Wait});
        return Answer();
    }
    if (call != Call::ElapsedTime || !streams.time_of(values[0]) || !streams.time_of(values[1])) return std::nullopt;
    runtime_.transcript.asks_event_times = true;
    return Answer{cudaSuccess,
                  {static_cast<Word>(
                      std::chrono::nanoseconds(*streams.time_of(values[1]) - *streams.time_of(values[0])).count())}};
}

Answer Server::reset() {
    runtime_.wait(Handle::Device, 0);
    runtime_.list({Step::Reset});
    allocating_.reset();
    runtime_.streams = {};
    runtime_.lasting_status = 0;
    return {};
}

void Server::report_exit(int code) {
    launching_.report_unwaited();
    // After a fault nothing can be freed, and a program that gives up is not expected to.
    if (runtime_.lasting_status == 0 && (code == 0 || !runtime_.transcript.has_any(Severity::Error)))
        allocating_.report_leaks();
}

void Server::report_crash(int signal, Word address, const SourceLine& where) {
    const Allocation* touched = runtime_.memory.find(address);
    const AddressSpace::Freed* freed = runtime_.memory.find_freed(address);
    HostFinding crash{.mistake = Mistake::Crash, .amount = static_cast<Word>(signal), .where = where};
    if (touched != nullptr ? touched->on_host == 0 : freed != nullptr) {
        crash.mistake = Mistake::HostTouchesDevice;
        crash.operand = touched != nullptr ? touched->operand : freed->operand;
        crash.other_line = touched != nullptr ? 0 : freed->line;
    }
    runtime_.transcript.add(crash);
}

}  // namespace gridlens::record
