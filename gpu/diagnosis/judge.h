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
    enum Kind { Passed, CannotRun, OtherParameters, Faulty, WrongResult, TooManySectors, TooManyWavefronts };
    Kind kind{};
    std::size_t passed_cases = 0;
    std::optional<Scenario> failing{};  ///< With the right result as its reference, where that differs.
    std::optional<Error> error{};
    std::optional<Finding> finding{};
    std::string buffer{};
    std::uint64_t count = 0, limit = 0;  ///< Wrong elements and the first of them, or transfers and those allowed.
};

/// Judges kernels by running them, up to the first case that fails. Only device code runs, on the exercise's own
/// launch.
class Judge {
public:
    Judge(Runner& runner, Scenario exercise, Goal goal);

    /// Throws `Problem::SolutionFails` if the exercise itself is at fault.
    Verdict judge(const Source& answer, const std::stop_token& stop = {});

private:
    struct Expected {
        Signature signature;
        std::map<std::string, BufferSpec> buffers;
        std::array<std::uint64_t, 2> transfers{};
    };

    [[nodiscard]] Scenario scenario_of(std::size_t index, const Source& source) const;
    const Expected& expected(std::size_t index, const std::stop_token& stop);
    std::array<std::uint64_t, 2> transfers_of(const Outcome& outcome, const std::stop_token& stop);
    Verdict try_case(std::size_t index, const Source& answer, const std::stop_token& stop);

    Runner& runner_;
    Scenario exercise_;
    Goal goal_;
    std::vector<Expected> expected_;
};

}  // namespace gridlens
