#include <atomic>
#include <iostream>

#include "app/commands.h"
#include "app/interrupts.h"
#include "app/progress_line.h"
#include "gpu/compile/nvrtc.h"
#include "gpu/model/error.h"
#include "ui/files/toolkit_fetch.h"
#include "ui/wording/quantities.h"

namespace gridlens::app {

int fetch_toolkit() {
    std::atomic<std::uint64_t> fetched = 0;
    try {
        const StopOnInterrupt interrupt;
        const ProgressLine progress([&] { return wording::bytes(fetched).toStdString(); });
        files::fetch_toolkit({.on_progress = [&](std::uint64_t bytes) { fetched = bytes; }}, interrupt.token());
    } catch (const Cancelled&) {
        return exit_could_not_run;
    }
    std::cout << compile::own_toolkit_folder() << '\n';
    return exit_clean;
}

}  // namespace gridlens::app
