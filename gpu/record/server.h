#pragma once

#include "gpu/record/allocating.h"
#include "gpu/record/host_guard.h"
#include "gpu/record/launching.h"
#include "gpu/record/recorder.h"

namespace gridlens::record {

/// Answers a program's calls as the CUDA runtime would, and enters them in the transcript. It trusts no value in them.
class Server {
public:
    Server(Peer& process, Transcript& transcript, Runner& runner, DeviceProfile device, const ptx::Module& module,
           const Options& options, const std::stop_token& stop);

    /// Throws if the program cannot go on.
    protocol::Order serve(const protocol::Request& request, const SourceLine& where);
    /// What is left to say of a program that has ended by itself.
    void report_exit(int code);
    void report_crash(int signal, Word address, const SourceLine& where);
    /// Last of all, however it ended.
    void settle() const { launching_.settle_gaps(); }

private:
    Answer dispatch(protocol::Call call, const Values& values);
    /// Nothing for a bad handle.
    std::optional<Answer> serve_streams(protocol::Call call, const Values& values);
    Answer reset();

    Runtime runtime_;
    Allocating allocating_;
    Launching launching_;
    HostGuard guard_{runtime_};
};

}  // namespace gridlens::record
