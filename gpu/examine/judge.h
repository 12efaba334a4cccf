#pragma once

#include "gpu/diagnosis/comparison.h"

namespace gridlens {

class Runner;

/// What an exercise asks of a kernel.
struct ExerciseGoal {
    std::string solution;  ///< The text whose results are the right ones.
    /// For each test case, the scalar arguments that it changes. The smallest case comes first.
    std::vector<std::map<std::string, std::string>> cases;
    /// In the last case, an answer may take this many times the solution's sectors and wavefronts. Zero means no limit.
    double traffic_limit = 0;
    double tolerance = 1e-4;  ///< An answer may add floats in another order, which rounds differently.
    /// In a handout, `solution` is the optimised PTX, and this is the `-G` build's.
    std::string debug_ptx{};

    bool operator==(const ExerciseGoal&) const = default;
    [[nodiscard]] bool is_compiled() const { return !debug_ptx.empty(); }
};

/// An answer's result beside the solution's, in the first buffer where they differ.
struct ResultComparison {
    std::vector<Buffer> buffers;  ///< All of the launch's, with the data that they started with.
    Difference difference;
    Bytes found;
    std::optional<replay::ElementSet> expected_inputs;  ///< What the solution made the first wrong element from.

    [[nodiscard]] const Buffer& buffer() const { return buffers[difference.buffer]; }
    [[nodiscard]] ElementSpan wrong() const { return difference.differing.touched; }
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
    /// The case that failed. For `WrongResult`, its reference is the right result.
    std::optional<Scenario> failing{};
    std::optional<Error> error{};
    std::optional<Finding> finding{};
    /// Always there for `WrongResult`, and for `Faulty` if the fault also spoils the result.
    std::shared_ptr<const ResultComparison> result{};
    /// For `TooManySectors` and `TooManyWavefronts`, the transfers made and allowed. For `Serial`, the accesses of the
    /// busiest thread in the answer and in the solution.
    std::uint64_t count = 0, limit = 0;
};

/// Grades answers to an exercise by running them.
///
/// For each case, the solution and the answer run on the same launch and the same data. The answer must have no errors,
/// uninitialised reads or divergent barriers, and must leave the same values in the buffers. In the last case its costs
/// count too: no thread may make far more accesses than the solution's busiest, and its memory traffic must stay within
/// the goal's limit. Judging stops at the first case that fails.
///
/// Answers are untrusted, and a grade must be repeatable. So only device code runs, always on the CPU engine, and its
/// budgets count instructions instead of seconds. The random data is seeded from the answer's text: the same answer
/// always gets the same data, but cannot hold a table of the results, since adding one would change them. A failure of
/// the machine gives `Verdict::NotGraded`, not a failed answer.
class Judge {
public:
    Judge(Runner& runner, Scenario exercise, ExerciseGoal goal);

    /// Throws `ErrorKind::SolutionFails` if the exercise itself is at fault.
    Verdict judge(const Source& answer, const std::stop_token& stop = {});
    /// Runs the solution alone on every case, and says what is wrong with it, if anything is.
    Verdict check_solution(const std::stop_token& stop = {});

private:
    [[nodiscard]] Source solution() const;
    [[nodiscard]] Scenario scenario_of(std::size_t index, const Source& source, std::uint64_t seed) const;
    Outcome run_solution(std::size_t index, std::uint64_t seed, const std::stop_token& stop);
    /// The answer's kernel that has the solution's parameters. For a template, that is one of its instances.
    std::optional<std::string> find_kernel(const Source& answer, const Signature& wanted, const std::stop_token& stop);
    Verdict try_case(std::size_t index, const Source& answer, const Outcome& expected, const std::stop_token& stop);
    /// Leaves the differing buffer's right values in the outcome's scenario, as its reference.
    std::shared_ptr<const ResultComparison> compare(Outcome& outcome, const Outcome& expected,
                                                    const std::stop_token& stop);
    Verdict judge_cost(std::size_t index, const Outcome& outcome, const Outcome& expected,
                       const std::stop_token& stop) const;
    Verdict judge_once(const Source& answer, const std::stop_token& stop);

    Runner& runner_;
    Scenario exercise_;
    ExerciseGoal goal_;
    std::size_t checked_cases_ = 0;  ///< How many cases the solution has passed in both builds so far.
};

/// For running an answer again outside the judge, with budgets like the judge's.
RunOptions judging_options();

/// The same goal with its solution compiled, for a file that students may have.
ExerciseGoal with_compiled_solution(const Scenario& exercise, ExerciseGoal goal, const std::stop_token& stop = {});

}  // namespace gridlens
