#pragma once

#include "gpu/run/outcome.h"

namespace gridlens {

class Runner;

/// What an exercise asks of a kernel.
struct Goal {
    std::string solution;  ///< The text whose results are the right ones.
    /// The scalars that each case changes, the smallest first.
    std::vector<std::map<std::string, std::string>> cases;
    /// In the last case, how many times the solution's sectors and wavefronts it may take. Zero for any.
    double traffic_limit = 0;

    bool operator==(const Goal&) const = default;
};

struct Verdict {
    enum Kind {
        Passed,
        CannotRun,
        OtherParameters,
        Faulty,
        WrongResult,
        TooManySectors,
        TooManyWavefronts,
        Serial,
        NotGraded,
        Skipped
    };
    Kind kind{};
    std::size_t passed_cases = 0;
    std::optional<Scenario> failing{};  ///< With the right result as its reference, where that differs.
    std::optional<Error> error{};
    std::optional<Finding> finding{};
    std::string buffer{};
    /// Wrong elements and the first of them; transfers and those allowed; or a thread's accesses and the solution's.
    std::uint64_t count = 0, limit = 0;
};

/// Judges kernels by running them, up to the first case that fails. Only device code runs, on the exercise's own
/// launch. No clock decides anything, and the random data follows from the answer's text: so a grade is the same each
/// time, and an answer cannot hold a table of its results.
class Judge {
public:
    Judge(Runner& runner, Scenario exercise, Goal goal);

    /// Throws `Problem::SolutionFails` if the exercise itself is at fault.
    Verdict judge(const Source& answer, const std::stop_token& stop = {});

private:
    [[nodiscard]] Scenario scenario_of(std::size_t index, const Source& source, std::uint64_t seed) const;
    Outcome run_solution(std::size_t index, std::uint64_t seed, const std::stop_token& stop);
    /// The answer's kernel that has the solution's parameters. For a template, that is one of its instances.
    std::optional<std::string> find_kernel(const Source& answer, const Signature& wanted, const std::stop_token& stop);
    Verdict try_case(std::size_t index, const Source& answer, const Outcome& right, const std::stop_token& stop);
    Verdict judge_cost(std::size_t index, const Outcome& outcome, const Outcome& right,
                       const std::stop_token& stop) const;
    Verdict judge_once(const Source& answer, const std::stop_token& stop);

    Runner& runner_;
    Scenario exercise_;
    Goal goal_;
    std::size_t checked_cases_ = 0;  ///< Those on which the solution has been checked in both builds.
};

}  // namespace gridlens
