#include "app/progress_line.h"

#include <condition_variable>
#include <iostream>

#include "gpu/platform/system.h"
#include "gpu/run/runner.h"

namespace gridlens::app {

ProgressLine::ProgressLine(std::function<std::string()> state) {
    if (!platform::is_standard_error_a_terminal()) return;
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

std::string percent_done(Runner& runner) {
    const std::optional<double> share = runner.engines().progress();
    return share ? std::to_string(static_cast<int>(100 * *share)) + '%' : std::string();
}

}  // namespace gridlens::app
