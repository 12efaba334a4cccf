#include <QTest>
#include <iostream>
#include <map>

#include "gpu/compile/compiler.h"
#include "tests/window/suites.h"
#include "tests/window/window_driver.h"

// Qt Test runs one class at a time, so the first argument names it.
int main(int argc, char** argv) {
    using namespace gridlens::test;
    gridlens::compile::serve_if_started_as_compiler(argc, argv);
    const std::map<std::string, std::unique_ptr<QObject> (*)()> suites{
        {"shapes", shape_tests},      {"canvas", canvas_tests},  {"shell", shell_tests},
        {"editing", editing_tests},   {"costs", cost_tests},     {"program", program_tests},
        {"course", course_tests},     {"faults", fault_tests},   {"sizes", size_tests},
        {"soak", soak_tests},         {"manual", manual_tests},  {"card", card_tests},
        {"panels", panel_tests},      {"steps", steps_tests},    {"calm", calm_tests},
        {"debugger", debugger_tests}, {"lessons", lesson_tests}, {"authoring", authoring_tests},
        {"grading", grading_tests},   {"figures", figure_tests}};
    const auto suite = suites.find(argc > 1 ? argv[1] : "");
    if (suite == suites.end()) {
        std::cerr << "usage: gridlens-window-tests SUITE [Qt Test options], where SUITE is one of:";
        for (const auto& [name, make] : suites) std::cerr << ' ' << name;
        std::cerr << '\n';
        return 2;
    }
    const Application application;
    return QTest::qExec(suite->second().get(), argc - 1, argv + 1);
}
