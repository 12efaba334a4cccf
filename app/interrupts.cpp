#include "app/interrupts.h"

#include <mutex>

#include "gpu/compile/tool_folder.h"
#include "gpu/platform/system.h"

namespace gridlens::app {
namespace {

std::mutex diversion_mutex;
std::stop_source* diversion = nullptr;  ///< Set while a `StopOnInterrupt` exists.

}  // namespace

void clean_up_on_interrupt() {
    platform::handle_interrupts([] {
        const std::lock_guard lock(diversion_mutex);
        if (diversion != nullptr) {
            diversion->request_stop();
            return false;
        }
        compile::ToolFolder::abandon_all();
        return true;
    });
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
