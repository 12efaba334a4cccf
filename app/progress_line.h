#pragma once

#include <functional>
#include <string>
#include <thread>

namespace gridlens::app {

/// Keeps a line on a terminal's standard error up to date, from the second second of its life on.
class ProgressLine {
public:
    /// `state` is called from another thread.
    explicit ProgressLine(std::function<std::string()> state);

    /// Wipes the line, before anything else is printed.
    void finish() { writer_ = {}; }

private:
    std::jthread writer_;
};

}  // namespace gridlens::app
