#pragma once

#include <stop_token>

namespace gridlens::app {

/// From now on Ctrl+C, a termination or a hang-up first kills the compilers and removes their folders, and then ends
/// the process as it otherwise would.
void clean_up_on_interrupt();

/// While this object exists, those signals request its stop instead of ending the process.
class StopOnInterrupt {
public:
    StopOnInterrupt();
    ~StopOnInterrupt();
    StopOnInterrupt(const StopOnInterrupt&) = delete;
    StopOnInterrupt& operator=(const StopOnInterrupt&) = delete;

    [[nodiscard]] std::stop_token token() const { return stop_.get_token(); }

private:
    std::stop_source stop_;
};

}  // namespace gridlens::app
