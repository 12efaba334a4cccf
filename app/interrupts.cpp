#include "app/interrupts.h"

#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <mutex>
#include <thread>

#include "gpu/compile/tool_folder.h"

namespace gridlens::app {
namespace {

// A signal handler may do little more than post a semaphore, so a thread does the rest.
sem_t interrupted;
std::atomic<int> last_signal = 0;
std::mutex diversion_mutex;
std::stop_source* diversion = nullptr;

void serve_interrupts() {
    for (;;) {
        if (sem_wait(&interrupted) != 0) continue;
        const std::lock_guard lock(diversion_mutex);
        if (diversion != nullptr) {
            diversion->request_stop();
            continue;
        }
        compile::ToolFolder::abandon_all();
        std::signal(last_signal, SIG_DFL);
        std::raise(last_signal);
    }
}

}  // namespace

void clean_up_on_interrupt() {
    sem_init(&interrupted, 0, 0);
    std::thread(serve_interrupts).detach();
    const auto note = [](int signal) {
        last_signal = signal;
        sem_post(&interrupted);
    };
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, note);
    // Under nohup it stays ignored.
    if (std::signal(SIGHUP, note) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
}

StopOnInterrupt::StopOnInterrupt() {
    const std::lock_guard lock(diversion_mutex);
    diversion = &stop_;
}

StopOnInterrupt::~StopOnInterrupt() {
    const std::lock_guard lock(diversion_mutex);
    diversion = nullptr;
}

}  // namespace gridlens::app
