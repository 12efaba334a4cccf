#pragma once

#include <functional>
#include <string>
#include <thread>

namespace gridlens {
class Runner;
}

namespace gridlens::app {

/// Keeps a progress line up to date on standard error, if that is a terminal. The line first appears after one second.
class ProgressLine {
public:
    /// `state` is called from another thread.
    explicit ProgressLine(std::function<std::string()> state);

    /// Wipes the line, before anything else is printed.
    void finish() { writer_ = {}; }

private:
    std::jthread writer_;
};

/// How far the running launch has got, such as `40%`. Empty if that is not known.
std::string percent_done(Runner& runner);

}  // namespace gridlens::app
