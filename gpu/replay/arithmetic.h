#pragma once

#include "gpu/replay/thread_history.h"
#include "gpu/source/inliner.h"

namespace gridlens::replay {

/// One line of arithmetic: `x` = `blockIdx.x*blockDim.x + threadIdx.x` = `2*16 + 5` = `37`. Any but the value may be
/// empty.
struct WorkedExpression {
    std::string name, formula, numbers, value;

    /// The parts in order, without empty ones and without any that repeats the one before.
    [[nodiscard]] std::vector<std::string> parts() const;
    [[nodiscard]] std::string text() const;
};

/// A condition of the source, with a thread's numbers in it.
struct WorkedCondition {
    SourceLine where;
    std::string formula, numbers;
    std::optional<bool> holds;
};

/// Explains an index or a condition by putting a thread's values into the user's own source text. The values come from
/// the replay. The text is evaluated to check that it matches them, and to tell whether a condition holds.
class Arithmetic {
public:
    Arithmetic(const Scenario& scenario, ThreadNumber thread);
    Arithmetic(const Arithmetic&) = delete;
    Arithmetic& operator=(const Arithmetic&) = delete;

    /// Works out each variable that the access's index depends on, and then the index itself.
    [[nodiscard]] std::vector<WorkedExpression> of(const AccessStep& step) const;
    /// Works out each variable that the branch's condition depends on.
    [[nodiscard]] std::vector<WorkedExpression> of(const BranchStep& branch) const;
    [[nodiscard]] std::optional<WorkedCondition> guard(const BranchStep& branch) const;
    /// Finds each `<=` and `>` in that line's condition whose two sides are equal, which is where an off-by-one guard
    /// lets a thread through.
    [[nodiscard]] std::vector<source::Token> equal_comparisons_on(int line, const Variables& variables) const;

private:
    using Inputs = std::vector<std::pair<std::string, source::Number>>;

    static Inputs values_of(const Variables& variables);
    /// Compares only the low 32 bits, because the evaluator works with 64 bits and the kernel's arithmetic may wrap
    /// round.
    static bool agree(source::Number worked_out, std::int64_t executed);

    [[nodiscard]] std::optional<source::Number> look_up(std::string_view name, const Inputs& inputs) const;
    [[nodiscard]] std::vector<source::Token> expanded(source::Tokens tokens, const Inputs& inputs) const;
    [[nodiscard]] std::optional<source::Number> evaluate(source::Tokens tokens, const Inputs& inputs) const;
    [[nodiscard]] std::string with_numbers(source::Tokens written, const Inputs& inputs) const;
    [[nodiscard]] source::Tokens tokens_from(const SourceLine& where, int column) const;
    [[nodiscard]] source::Tokens condition_of(const BranchStep& branch) const;
    [[nodiscard]] std::vector<source::Token> right_side(const Assignment& assignment) const;
    /// Each of these gives no lines unless `access` is the one that the step made.
    [[nodiscard]] std::vector<WorkedExpression> of_subscripts(const AccessStep& step, source::Tokens access,
                                                              const std::vector<std::int64_t>& subscripts) const;
    [[nodiscard]] std::vector<WorkedExpression> of_moved_pointer(const AccessStep& step, source::Tokens access,
                                                                 std::int64_t subscript) const;
    [[nodiscard]] std::vector<WorkedExpression> of_access_in(source::Tokens line, const AccessStep& step) const;
    void explain(source::Tokens uses, const Variables& variables, std::vector<WorkedExpression>& lines,
                 std::vector<std::string>& seen) const;

    std::string file_, text_;  ///< For a formula, `text_` also has the last lines of the wrapper.
    std::vector<source::Token> tokens_;
    source::Inliner inliner_;
    std::map<std::string, source::Number, std::less<>> known_;  ///< Constants and the built-in variables.
};

}  // namespace gridlens::replay
