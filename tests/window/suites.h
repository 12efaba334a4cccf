#pragma once

#include <QObject>
#include <memory>

namespace gridlens::test {

std::unique_ptr<QObject> shape_tests();
std::unique_ptr<QObject> canvas_tests();
std::unique_ptr<QObject> shell_tests();
std::unique_ptr<QObject> editing_tests();
std::unique_ptr<QObject> cost_tests();
std::unique_ptr<QObject> program_tests();
std::unique_ptr<QObject> course_tests();
std::unique_ptr<QObject> lesson_tests();
std::unique_ptr<QObject> authoring_tests();
std::unique_ptr<QObject> grading_tests();
std::unique_ptr<QObject> figure_tests();
std::unique_ptr<QObject> fault_tests();
std::unique_ptr<QObject> size_tests();
std::unique_ptr<QObject> soak_tests();
std::unique_ptr<QObject> manual_tests();
std::unique_ptr<QObject> card_tests();
std::unique_ptr<QObject> panel_tests();
std::unique_ptr<QObject> steps_tests();
std::unique_ptr<QObject> calm_tests();
std::unique_ptr<QObject> debugger_tests();

}  // namespace gridlens::test
