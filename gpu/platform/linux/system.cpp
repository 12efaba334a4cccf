#include "gpu/platform/system.h"

#include <sched.h>
#include <semaphore.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <thread>

namespace gridlens::platform {
namespace {

// A signal handler may do little more than post a semaphore, so a thread does the rest.
sem_t interrupted;
std::atomic<int> last_signal = 0;

}  // namespace

unsigned available_cores() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
    return std::max(std::thread::hardware_concurrency(), 1U);
}

bool is_standard_error_a_terminal() { return isatty(STDERR_FILENO) != 0; }

void prepare_standard_streams() {}

void handle_interrupts(std::function<bool()> handler) {
    sem_init(&interrupted, 0, 0);
    std::thread([handler = std::move(handler)] {
        for (;;) {
            if (sem_wait(&interrupted) != 0 || !handler()) continue;
            std::signal(last_signal, SIG_DFL);
            std::raise(last_signal);
        }
    }).detach();
    const auto note = [](int signal) {
        last_signal = signal;
        sem_post(&interrupted);
    };
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, note);
    // Under nohup it stays ignored.
    if (std::signal(SIGHUP, note) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
}

}  // namespace gridlens::platform
