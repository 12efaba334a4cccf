#include "gpu/diagnosis/judge.h"

#include <algorithm>

#include "gpu/diagnosis/comparison.h"
#include "gpu/run/completion.h"
#include "gpu/run/runner.h"

namespace gridlens {
namespace {

/// Exercises are small, so an endless loop need not cost the usual budget.
const RunOptions judging{BuildChoice::Both, {.max_steps = 1U << 18}};

/// A result that rests on unset memory or a split barrier is right only by luck.
const Finding* find_fault(const Outcome& outcome) {
    const auto fault = std::ranges::find_if(outcome.findings, [](const Finding& each) {
        return each.severity() == Severity::Error || each.kind() == FindingKind::Uninitialized ||
               each.kind() == FindingKind::DivergentBarrier;
    });
    return fault == outcome.findings.end() ? nullptr : &*fault;
}

/// `const` and the spelling of a type are the student's own choice.
bool is_alike(const Parameter& one, const Parameter& other) {
    return one.name == other.name && one.is_pointer == other.is_pointer && one.type.bytes == other.type.bytes;
}

}  // namespace

Judge::Judge(Runner& runner, Scenario exercise, Goal goal)
    : runner_(runner), exercise_(std::move(exercise)), goal_(std::move(goal)) {}

Scenario Judge::scenario_of(std::size_t index, const Source& source) const {
    Scenario scenario = exercise_;
    scenario.source = source;
    scenario.reference.reset();
    for (const auto& [name, value] : goal_.cases[index]) scenario.scalars[name] = value;
    scenario.settle();
    return scenario;
}

std::array<std::uint64_t, 2> Judge::transfers_of(const Outcome& outcome, const std::stop_token& stop) {
    const auto traffic =
        outcome.trace->traffic ? outcome.trace->traffic : runner_.profile(outcome, {}, judging.trace, stop).traffic;
    if (!traffic) return {};
    return {traffic->total(rules::GlobalSpace).transfers, traffic->total(rules::SharedSpace).transfers};
}

const Judge::Expected& Judge::expected(std::size_t index, const std::stop_token& stop) {
    if (index < expected_.size()) return expected_[index];
    Source source = exercise_.source;
    source.text = goal_.solution;
    const std::string number = std::to_string(index + 1);
    Outcome outcome;
    try {
        outcome = runner_.run(scenario_of(index, source), judging, stop);
    } catch (const Error& error) {
        if (error.problem() != Problem::CompileFailed && error.problem() != Problem::UnknownKernel) throw;
        throw Error(Problem::SolutionFails, {number});
    }
    if (find_fault(outcome) != nullptr) throw Error(Problem::SolutionFails, {number});
    Expected right{outcome.signature, {}, transfers_of(outcome, stop)};
    for (const BufferTrace& traced : outcome.trace->buffers) {
        const Buffer& buffer = traced.buffer;
        const auto array = std::make_shared<NumberArray>(
            NumberArray{buffer.type,
                        {buffer.shape.count()},
                        traced.after->read_values<std::byte>(0, buffer.shape.count() * buffer.type.bytes)});
        if (!buffer.is_indirect && !buffer.type.fields.empty())
            right.buffers[buffer.name] = {buffer.shape, Fill::Array, nullptr, {}, buffer.channels, array};
    }
    return expected_.emplace_back(std::move(right));
}

Verdict Judge::try_case(std::size_t index, const Source& answer, const std::stop_token& stop) {
    const Expected& right = expected_[index];
    if (!std::ranges::equal(runner_.compile(answer, exercise_.kernel, stop)->signature, right.signature, is_alike))
        return {Verdict::OtherParameters, index};
    Outcome outcome = runner_.run(scenario_of(index, answer), judging, stop);
    if (const Finding* fault = find_fault(outcome)) return {Verdict::Faulty, index, outcome.scenario, {}, *fault};
    for (const auto& [name, data] : right.buffers) {
        // Sums may be taken in another order.
        constexpr double tolerance = 1e-4;
        outcome.scenario.reference = {Reference::File, "solution", name, data, tolerance};
        for (const Difference& difference : compare_with_reference(runner_, outcome, stop))
            if (const ElementSpan& wrong = difference.differing.touched; wrong.count != 0)
                return {Verdict::WrongResult,
                        index,
                        outcome.scenario,
                        {},
                        {},
                        name,
                        wrong.count,
                        static_cast<std::uint64_t>(wrong.first)};
    }
    outcome.scenario.reference.reset();
    if (goal_.traffic_limit == 0 || index + 1 != goal_.cases.size()) return {Verdict::Passed, index + 1};
    const std::array<std::uint64_t, 2> taken = transfers_of(outcome, stop);
    for (std::size_t space = 0; space < taken.size(); ++space) {
        const auto allowed =
            static_cast<std::uint64_t>(goal_.traffic_limit * static_cast<double>(right.transfers[space]));
        // A solution with no shared memory does not forbid it.
        if (allowed != 0 && taken[space] > allowed)
            return {space == 0 ? Verdict::TooManySectors : Verdict::TooManyWavefronts,
                    index,
                    outcome.scenario,
                    {},
                    {},
                    {},
                    taken[space],
                    allowed};
    }
    return {Verdict::Passed, index + 1};
}

Verdict Judge::judge(const Source& answer, const std::stop_token& stop) {
    Verdict verdict;
    for (std::size_t index = 0; index < goal_.cases.size() && verdict.kind == Verdict::Passed; ++index) {
        expected(index, stop);
        try {
            verdict = try_case(index, answer, stop);
        } catch (const Error& error) {
            verdict = {Verdict::CannotRun, index, {}, as_slips(error, answer).value_or(error)};
        }
    }
    return verdict;
}

}  // namespace gridlens
