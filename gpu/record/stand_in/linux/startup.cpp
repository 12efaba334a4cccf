// Prepares the program's process before `main`, and handles the signals that would end it.
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>

#include "gpu/record/stand_in/connection.h"

namespace gridlens::stand_in {
namespace {

/// The signal's action is the default again by now, so raising it once more ends the program.
void leave_crash_report(int signal, siginfo_t* info, void* /*context*/) {
    const protocol::CrashReport report{signal == SIGSEGV ? address_of(info->si_addr) : 0, capture_call_stack()};
    if (pwrite(protocol::shared_file_descriptor, &report, sizeof report, 0) > 0) fflush_unlocked(stdout);
    std::raise(signal);
}

/// gridlens protects the pages that queued work still uses. If the fault is on one of those, it reports the race and
/// opens the page, and returning from here runs the instruction again. Any other fault is a real crash.
void on_segmentation_fault(int signal, siginfo_t* info, void* context) {
    const int saved_errno = errno;
    const bool may_retry = info->si_code == SEGV_ACCERR &&
                           send_request(protocol::HostPageFault{address_of(info->si_addr)}).reply.may_retry;
    errno = saved_errno;
    if (may_retry) return;
    std::signal(signal, SIG_DFL);
    leave_crash_report(signal, info, context);
}

void install_signal_handlers() {
    // The first backtrace loads a library, which a signal handler must not do.
    capture_call_stack();
    // The handlers have a stack of their own, because the program may have crashed by overflowing its stack.
    static std::array<char, 1 << 17> handler_stack;
    const stack_t stack{handler_stack.data(), 0, handler_stack.size()};
    sigaltstack(&stack, nullptr);
    struct sigaction action {};
    action.sa_sigaction = leave_crash_report;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    for (const int signal : {SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTERM, SIGINT}) sigaction(signal, &action, nullptr);
    action.sa_sigaction = on_segmentation_fault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigaction(SIGSEGV, &action, nullptr);
}

/// The priority puts this before the program's own constructors, which may call the runtime.
[[gnu::constructor(101)]] void prepare_process() {
    if (fcntl(protocol::socket_descriptor, F_GETFD) < 0) {
        std::fprintf(stderr, "This program was made by \"gridlens build\". Run it with: gridlens record %s\n",
                     program_invocation_name);
        _exit(2);
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    for (const int descriptor : {protocol::socket_descriptor, protocol::shared_file_descriptor})
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    install_signal_handlers();
}

}  // namespace
}  // namespace gridlens::stand_in
