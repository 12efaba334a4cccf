#pragma once

#include "gpu/replay/story.h"

namespace gridlens::replay {

/// One line of arithmetic: `x` = `blockIdx.x*blockDim.x + threadIdx.x` = `2*16 + 5` = `37`. Any but the value may be
/// empty.
struct Working {
    std::string name, formula, numbers, value;

    /// The parts that say something new, in order.
    [[nodiscard]] std::vector<std::string> parts() const;
    [[nodiscard]] std::string text() const;
};

/// A condition of the source, with a thread's numbers in it.
struct Guard {
    SourceLine where;
    std::string formula, numbers;
    std::optional<bool> holds;
};

/// Puts a thread's values into the user's own text. The values come from the replay; the text only explains them.
class Arithmetic {
public:
    Arithmetic(const Scenario& scenario, ThreadNumber thread);
    Arithmetic(const Arithmetic&) = delete;
    Arithmetic& operator=(const Arithmetic&) = delete;

    /// The variables that the index of a step depends on, and then the index itself.
    [[nodiscard]] std::vector<Working> of(const Step& step) const;
    /// The variables that a condition depends on.
    [[nodiscard]] std::vector<Working> of(const Decision& decision) const;
    [[nodiscard]] std::optional<Guard> guard(const Decision& decision) const;
    /// Each `<=` and `>` on that line whose two sides are equal.
    [[nodiscard]] std::vector<source::Token> ties_on(int line, const Variables& variables) const;

private:
    using Inputs = std::vector<std::pair<std::string, source::Number>>;

    [[nodiscard]] std::optional<source::Number> look_up(std::string_view name, const Inputs& inputs) const;
    [[nodiscard]] std::optional<source::Number> evaluate(source::Tokens tokens, const Inputs& inputs) const;
    [[nodiscard]] std::string with_numbers(source::Tokens tokens, const Inputs& inputs) const;
    [[nodiscard]] source::Tokens from(const SourceLine& where, int column) const;
    [[nodiscard]] source::Tokens condition_of(const Decision& decision) const;
    [[nodiscard]] std::vector<source::Token> right_side(const Assignment& assignment) const;
    void explain(source::Tokens uses, const Variables& variables, std::vector<Working>& lines,
                 std::vector<std::string>& seen) const;

    std::string file_, text_;  ///< For a formula, the text goes on with its wrapper's last lines.
    std::vector<source::Token> tokens_;
    std::map<std::string, source::Number, std::less<>> known_;  ///< Constants and the built-in variables.
};

}  // namespace gridlens::replay
