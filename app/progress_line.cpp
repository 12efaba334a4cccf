#include "app/progress_line.h"

#include <unistd.h>

#include <condition_variable>
#include <iostream>

namespace gridlens::app {

ProgressLine::ProgressLine(std::function<std::string()> state) {
    if (isatty(STDERR_FILENO) == 0) return;
    writer_ = std::jthread([state = std::move(state)](const std::stop_token& stop) {
        constexpr const char* wipe = "\r\033[K";
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any never;
        int seconds = 0;
        while (!never.wait_for(lock, stop, std::chrono::seconds(1), [&] { return stop.stop_requested(); }))
            std::cerr << wipe << ++seconds << " s  " << state() << std::flush;
        if (seconds != 0) std::cerr << wipe;
    });
}

}  // namespace gridlens::app
