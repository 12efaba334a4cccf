#include "gpu/record/stand_in/link.h"

#include <execinfo.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <vector>

namespace gridlens::stand_in {
namespace {

using protocol::Order;
using protocol::Task;

std::mutex turn;
std::atomic<cudaError_t> lasting_error{cudaSuccess};
std::atomic<cudaError_t> late_error{cudaSuccess};
thread_local cudaError_t thread_error = cudaSuccess;

/// Without gridlens there is nothing to go on with.
template <class Transfer>
void whole(Transfer transfer, void* start, std::size_t bytes) {
    for (auto* next = static_cast<char*>(start); bytes != 0;) {
        const ssize_t done = transfer(protocol::socket_descriptor, next, bytes, MSG_NOSIGNAL);
        if (done < 0 && errno == EINTR) continue;
        if (done <= 0) _exit(EXIT_FAILURE);
        next += done;
        bytes -= done;
    }
}

/// The system does the copying, so a bad address is a failure and not a crash.
template <class Transfer>
bool move_rows(Transfer transfer, const Order& order) {
    const auto [address, row_bytes, rows, pitch] = order.values;
    for (Word row = 0; row < rows; ++row)
        if (transfer(protocol::memory_descriptor, reinterpret_cast<void*>(address + row * pitch), row_bytes,
                     protocol::data_offset + row * row_bytes) != static_cast<ssize_t>(row_bytes))
            return false;
    return true;
}

bool carry_out(const Order& order) {
    void* address = reinterpret_cast<void*>(order.values[0]);
    switch (order.task) {
    case Task::Read: return move_rows(pwrite, order);
    case Task::Write: return move_rows(pread, order);
    case Task::Map:
        return mmap(address, order.values[1], PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == address;
    case Task::Unmap: return munmap(address, order.values[1]) == 0;
    case Task::Protect: {
        constexpr std::array<int, 3> allowed{PROT_READ | PROT_WRITE, PROT_READ, PROT_NONE};
        return mprotect(address, order.values[1], allowed.at(order.values[2])) == 0;
    }
    default: break;
    }
    std::vector<char> text(order.values[0]);
    const ssize_t bytes = pread(protocol::memory_descriptor, text.data(), text.size(), protocol::data_offset);
    return bytes >= 0 && std::fwrite(text.data(), 1, bytes, order.values[1] != 0 ? stderr : stdout) == text.size();
}

void leave_last_words(int signal, siginfo_t* info, void* /*context*/) {
    const protocol::LastWords words{signal == SIGSEGV ? word(info->si_addr) : 0, find_callers()};
    if (pwrite(protocol::memory_descriptor, &words, sizeof words, 0) > 0) fflush_unlocked(stdout);
    std::raise(signal);
}

/// gridlens protects memory that queued work still uses. It notes such a fault and opens the memory, and the
/// instruction is then tried again.
void on_bad_address(int signal, siginfo_t* info, void* context) {
    const int saved = errno;
    const bool may_retry = info->si_code == SEGV_ACCERR && ask(Call::Touch, info->si_addr).values[0] != 0;
    errno = saved;
    if (may_retry) return;
    std::signal(signal, SIG_DFL);
    leave_last_words(signal, info, context);
}

/// Before the program's own constructors, which may call the runtime.
[[gnu::constructor(101)]] void start() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    for (const int descriptor : {protocol::socket_descriptor, protocol::memory_descriptor})
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    find_callers();  // the first call loads a library, which a signal handler must not
    // An overflowed stack has no room for the handler.
    static std::array<char, 1 << 17> spare;
    const stack_t stack{spare.data(), 0, spare.size()};
    sigaltstack(&stack, nullptr);
    struct sigaction action {};
    action.sa_sigaction = leave_last_words;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    for (const int signal : {SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTERM, SIGINT}) sigaction(signal, &action, nullptr);
    action.sa_sigaction = on_bad_address;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigaction(SIGSEGV, &action, nullptr);
}

}  // namespace

Word word(cudaStream_t stream) {
    if (stream != cudaStreamPerThread) return std::max(reinterpret_cast<Word>(stream), protocol::legacy_stream);
    static std::atomic<Word> next{protocol::first_per_thread_stream};
    thread_local const Word own = next++;
    return own;
}

protocol::Callers find_callers() {
    std::array<void*, std::tuple_size_v<protocol::Callers>> frames{};
    backtrace(frames.data(), frames.size());
    protocol::Callers callers{};
    std::transform(frames.begin(), frames.end(), callers.begin(), word<void*>);
    return callers;
}

Answer send(Call call, const Values& values, const protocol::Callers& callers) {
    protocol::Request request{call, values, callers};
    const std::lock_guard<std::mutex> lock(turn);
    whole(::send, &request, sizeof request);
    for (;;) {
        Order order;
        whole(recv, &order, sizeof order);
        if (order.task == Task::Answer) {
            lasting_error = static_cast<cudaError_t>(order.lasting_status);
            return {fail(static_cast<cudaError_t>(order.status)), order.values};
        }
        Word is_done = carry_out(order) ? 1 : 0;
        whole(::send, &is_done, sizeof is_done);
    }
}

cudaError_t fail(cudaError_t error) {
    if (error != cudaSuccess) thread_error = error;
    return error;
}

cudaError_t accept() { return fail(lasting_error); }

void fail_later(cudaError_t error) {
    if (error != cudaSuccess) late_error = error;
}

cudaError_t last_error(bool clears) {
    fail(late_error.exchange(cudaSuccess));
    const cudaError_t error = thread_error;
    if (clears) thread_error = cudaSuccess;
    return error;
}

}  // namespace gridlens::stand_in

void gridlens_lacks(const char* name) {
    std::fflush(stdout);
    gridlens::stand_in::ask(gridlens::protocol::Call::Lacks, name, std::strlen(name));
    _exit(EXIT_FAILURE);
}
