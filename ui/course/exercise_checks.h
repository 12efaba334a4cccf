#pragma once

#include "gpu/run/argument_binder.h"
#include "ui/course/course_file.h"

// What is done to an exercise before students get it. It runs on the CPU engine, as grading does.
namespace gridlens::course {

/// The awkward sizes of that launch, and then its own.
std::vector<std::map<std::string, std::string>> usual_cases(const Scenario& scenario);

/// Throws an `Error` unless the solution passes and the starting code does not.
void require_sound(const Exercise& exercise, const PictureMaker& make_picture, const std::stop_token& stop = {});

/// The exercise with its solution compiled. Throws an `Error` if the exercise is not sound.
Exercise make_handout(const Exercise& exercise, const PictureMaker& make_picture, const std::stop_token& stop = {});

}  // namespace gridlens::course
