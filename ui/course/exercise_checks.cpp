#include "ui/course/exercise_checks.h"

#include "gpu/diagnosis/awkward_sizes.h"
#include "gpu/run/runner.h"
#include "ui/wording/verdicts.h"

namespace gridlens::course {
namespace {

Verdict judge_text(const Exercise& exercise, const std::string& text, const PictureMaker& make_picture,
                   const std::stop_token& stop) {
    Runner runner(EngineChoice::Cpu, make_picture);
    runner.target().set({default_architecture});
    Judge judge(runner, exercise.start, exercise.goal);
    if (const Verdict own = judge.check_solution(stop); own.kind != Verdict::Passed)
        throw Error(ErrorKind::SolutionIsWrong, {wording::describe(own).toStdString()});
    Source answer = exercise.start.source;
    answer.text = text;
    return judge.judge(answer, stop);
}

}  // namespace

std::vector<std::map<std::string, std::string>> usual_cases(const Scenario& scenario) {
    std::vector<std::map<std::string, std::string>> cases;
    for (const Dim3 size : scenario.sizes[0].empty() ? std::vector<Dim3>() : awkward_sizes(scenario)) {
        cases.emplace_back();
        for (int axis = 0; axis < 3 && !scenario.sizes[axis].empty(); ++axis)
            cases.back()[scenario.sizes[axis]] = std::to_string(size[axis]);
    }
    cases.emplace_back();
    return cases;
}

void require_sound(const Exercise& exercise, const PictureMaker& make_picture, const std::stop_token& stop) {
    if (judge_text(exercise, exercise.start.source.text, make_picture, stop).kind == Verdict::Passed)
        throw Error(ErrorKind::StartPasses);
}

Exercise make_handout(const Exercise& exercise, const PictureMaker& make_picture, const std::stop_token& stop) {
    if (exercise.goal.is_compiled()) return exercise;
    require_sound(exercise, make_picture, stop);
    Exercise handout = exercise;
    // A reference holds right results, or names right code.
    handout.start.reference.reset();
    handout.goal = with_compiled_solution(exercise.start, exercise.goal, stop);
    if (judge_text(handout, exercise.goal.solution, make_picture, stop).kind != Verdict::Passed)
        throw Error(ErrorKind::NotCompilable);
    return handout;
}

}  // namespace gridlens::course
