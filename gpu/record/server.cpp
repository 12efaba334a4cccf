#include "gpu/record/server.h"

#include <driver_types.h>

#include "gpu/record/copy_server.h"
#include "gpu/record/device_server.h"
#include "gpu/record/library_server.h"
#include "gpu/record/stream_server.h"
#include "gpu/run/long_launch.h"

namespace gridlens::record {

bool needs_source_line(const protocol::AnyRequest& request) {
    unsigned traits = protocol::Ordinary;
    request.visit([&]<class Request>(const Request&) { traits = Request::traits; });
    return (traits & protocol::NeedsSourceLine) != 0;
}

namespace {

RunOptions run_options_of(const RecorderOptions& options) {
    RunOptions run = options.run;
    run.trace.is_for_report = true;
    if (!options.checks_all) run.trace.patience = usual_patience;
    return run;
}

}  // namespace

Server::Server(HostProgram& program, Transcript& transcript, Runner& runner, DeviceProfile device,
               ProgramModules modules, const RecorderOptions& options, const std::stop_token& stop)
    : runtime_{program, transcript, std::move(device), std::move(modules)},
      variables_(runtime_),
      allocations_(runtime_),
      launches_(runtime_, runner, run_options_of(options), options.data_budget, stop) {}

template <class Request>
Response<Request> Server::dispatch(const Request& request) {
    if constexpr (requires { variables_.handle(request); })
        return variables_.handle(request);
    else if constexpr (requires { allocations_.handle(request); })
        return allocations_.handle(request);
    else if constexpr (requires { launches_.handle(request); })
        return launches_.handle(request);
    else
        return handle(runtime_, request);
}

template <class Request>
protocol::EndCall Server::serve_typed(const Request& request) {
    constexpr bool works_after_fault = (Request::traits & protocol::WorksAfterFault) != 0;
    constexpr bool changes_pending_work = (Request::traits & protocol::ChangesPendingWork) != 0;
    if (changes_pending_work) guard_.disarm();
    Response<Request> response;
    if (works_after_fault || runtime_.sticky_error == 0) response = dispatch(request);
    if (runtime_.sticky_error != 0) {
        // After a fault no wait can succeed any more, so the host cannot be blamed for a missing one.
        runtime_.pending = {};
        // The fault may also have come to light during this very call.
        if (!works_after_fault) response.status = runtime_.sticky_error;
    }
    if (changes_pending_work) guard_.arm();
    return {response.status, runtime_.sticky_error, protocol::ReplyPayload(response.reply)};
}

protocol::EndCall Server::serve(const protocol::AnyRequest& request, const SourceLine& where) {
    runtime_.where = where;
    // This stands if the request has an unknown tag.
    protocol::EndCall end{cudaErrorInvalidResourceHandle, runtime_.sticky_error};
    request.visit([&](const auto& typed) { end = serve_typed(typed); });
    return end;
}

Response<protocol::DeviceReset> Server::dispatch(const protocol::DeviceReset& /*request*/) {
    runtime_.synchronize(runtime_.streams.device_clock());
    runtime_.list_call({RuntimeCall::Reset});
    allocations_.free_all();
    variables_.reset();
    runtime_.streams = {};
    runtime_.textures = {};
    runtime_.heap.reset();
    runtime_.sticky_error = 0;
    return {};
}

Response<protocol::HostPageFault> Server::dispatch(const protocol::HostPageFault& request) {
    return {cudaSuccess, {guard_.handle_fault(request.address)}};
}

Response<protocol::UnsupportedCall> Server::dispatch(const protocol::UnsupportedCall& request) {
    throw Error(ErrorKind::MissingCall,
                {runtime_.program.read_string(request.name), std::to_string(runtime_.where.line)});
}

void Server::report_exit(int code) {
    launches_.report_unwaited();
    // After a fault nothing can be freed, and a program that gives up after an error is not expected to tidy up.
    if (runtime_.sticky_error == 0 && (code == 0 || !runtime_.transcript.has_any(Severity::Error)))
        allocations_.report_leaks();
}

void Server::report_crash(int signal, Address fault_address, const SourceLine& where) {
    const Allocation* touched = runtime_.memory.find(fault_address);
    const AddressSpace::Freed* freed = runtime_.memory.find_freed(fault_address);
    HostFinding crash{.mistake = HostFindingKind::Crash, .amount = static_cast<Word>(signal), .where = where};
    if (touched != nullptr ? touched->host_address == 0 : freed != nullptr) {
        crash.mistake = HostFindingKind::HostTouchesDevice;
        crash.operand = touched != nullptr ? touched->known_as : freed->known_as;
        crash.other_line = touched != nullptr ? 0 : freed->line;
    }
    runtime_.transcript.add(crash);
}

}  // namespace gridlens::record
