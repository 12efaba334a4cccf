#pragma once

#include <QTimer>
#include <random>

#include "tests/window/window_driver.h"

namespace gridlens::test {

/// Uses the window at random, mostly without waiting for what it has started.
class Monkey {
public:
    Monkey(WindowDriver& desk, unsigned seed);

    void act();

private:
    int below(qsizetype count) { return static_cast<int>(random_() % static_cast<std::size_t>(count)); }
    /// A visible and enabled one, or null.
    template <class Widget>
    Widget* any();
    void use_canvas();
    void press_key();
    void use_control();
    void change_shape();
    void edit();
    void open_example();

    WindowDriver& desk_;
    std::mt19937 random_;
    QTimer dismissal_;
};

}  // namespace gridlens::test
