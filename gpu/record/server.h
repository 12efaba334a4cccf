#pragma once

#include "gpu/record/allocation_server.h"
#include "gpu/record/host_guard.h"
#include "gpu/record/launch_server.h"
#include "gpu/record/recorder.h"
#include "gpu/record/stand_in/commands.h"
#include "gpu/record/variable_server.h"

namespace gridlens::record {

/// Whether `Server::serve` has any use for the request's source line.
bool needs_source_line(const protocol::AnyRequest& request);

/// Answers a program's calls as the CUDA runtime would, and enters them in the transcript. The program may have
/// corrupted its own memory, so no value in a request is trusted.
class Server {
public:
    Server(HostProgram& program, Transcript& transcript, Runner& runner, DeviceProfile device, ProgramModules modules,
           const RecorderOptions& options, const std::stop_token& stop);

    /// Throws if the program cannot go on.
    protocol::EndCall serve(const protocol::AnyRequest& request, const SourceLine& where);
    /// Reports the leaks and the missing waits of a program that has ended by itself.
    void report_exit(int code);
    void report_crash(int signal, Address fault_address, const SourceLine& where);
    /// Completes the transcript. It is called last, however the program has ended.
    void settle() const { launches_.settle_gaps(); }

private:
    template <class Request>
    protocol::EndCall serve_typed(const Request& request);
    /// Passes the request to whichever `handle` function takes its type.
    template <class Request>
    Response<Request> dispatch(const Request& request);
    Response<protocol::DeviceReset> dispatch(const protocol::DeviceReset& request);
    Response<protocol::HostPageFault> dispatch(const protocol::HostPageFault& request);
    Response<protocol::UnsupportedCall> dispatch(const protocol::UnsupportedCall& request);

    RuntimeState runtime_;
    VariableServer variables_;
    AllocationServer allocations_;
    LaunchServer launches_;
    HostGuard guard_{runtime_};
};

}  // namespace gridlens::record
