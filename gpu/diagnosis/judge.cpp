#include "gpu/diagnosis/judge.h"

#include <algorithm>

#include "gpu/diagnosis/comparison.h"
#include "gpu/replay/busiest_thread.h"
#include "gpu/run/completion.h"
#include "gpu/run/runner.h"
#include "gpu/source/device_code.h"
#include "gpu/source/host_lines.h"

namespace gridlens {
namespace {

/// Exercises are small, so an endless loop need not cost the usual budget.
const RunOptions judging{BuildChoice::Both, {.max_steps = 1U << 18, .patience = {}, .max_work = UINT64_MAX}, true};

/// An answer's budget for one case is a few seconds, and more where the solution itself has much to do.
std::uint64_t work_budget(const Outcome& right) { return (std::uint64_t{1} << 26) + 100 * right.trace->work; }

/// FNV-1a, which unlike `std::hash` is the same everywhere.
std::uint64_t seed_of(const std::string& text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001b3;
    return hash >> 12 | 1;
}

bool is_the_machines_fault(const Error& error) {
    constexpr std::array problems{Problem::NoCompiler,     Problem::NoHostCompiler, Problem::TemporaryFolderFull,
                                  Problem::FileUnwritable, Problem::OutOfMemory,    Problem::NotEnoughMemory,
                                  Problem::Internal};
    return std::ranges::count(problems, error.problem()) != 0;
}

BufferSpec result_of(const BufferTrace& traced) {
    const Buffer& buffer = traced.buffer;
    const auto array = std::make_shared<NumberArray>(
        NumberArray{buffer.type,
                    {buffer.shape.count()},
                    traced.after->read_values<std::byte>(0, buffer.shape.count() * buffer.type.bytes)});
    // The answer's struct may name its members otherwise.
    for (Field& field : array->item.fields) field.name.clear();
    return {buffer.shape, Fill::Array, nullptr, {}, buffer.channels, array};
}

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
    const auto is_float = [](const Parameter& each) {
        return !each.type.fields.empty() && each.type.fields[0].kind == NumberKind::Float;
    };
    return is_float(one) == is_float(other) && one.name == other.name && one.is_pointer == other.is_pointer &&
           one.type.bytes == other.type.bytes;
}

}  // namespace

Judge::Judge(Runner& runner, Scenario exercise, Goal goal)
    : runner_(runner), exercise_(std::move(exercise)), goal_(std::move(goal)) {}

Scenario Judge::scenario_of(std::size_t index, const Source& source, std::uint64_t seed) const {
    Scenario scenario = exercise_;
    scenario.source = source;
    scenario.seed = seed;
    scenario.reference.reset();
    for (const auto& [name, value] : goal_.cases[index]) scenario.scalars[name] = value;
    scenario.settle();
    return scenario;
}

Outcome Judge::run_solution(std::size_t index, std::uint64_t seed, const std::stop_token& stop) {
    Source source = exercise_.source;
    source.text = goal_.solution;
    RunOptions options = judging;
    if (index < checked_cases_) options.build = BuildChoice::Optimised;
    try {
        Outcome outcome = runner_.run(scenario_of(index, source, seed), options, stop);
        if (find_fault(outcome) == nullptr) {
            checked_cases_ = std::max(checked_cases_, index + 1);
            return outcome;
        }
    } catch (const Error& error) {
        if (is_the_machines_fault(error) || error.problem() == Problem::CompilerStopped) throw;
    }
    throw Error(Problem::SolutionFails, {std::to_string(index + 1)});
}

std::optional<std::string> Judge::find_kernel(const Source& answer, const Signature& wanted,
                                              const std::stop_token& stop) {
    std::vector<std::string> candidates{exercise_.kernel};
    if (const std::optional<std::string> guessed = source::guess_instance(answer, exercise_.kernel);
        guessed && exercise_.kernel.find('<') == std::string::npos) {
        candidates = runner_.list_kernels(answer, stop);
        std::erase_if(candidates, [&](const std::string& name) { return !name.starts_with(exercise_.kernel + '<'); });
        // NVRTC compiles no host code, so it may not have seen the launch that asks for an instance.
        for (const std::string& launched : source::launched_kernels(answer))
            if (launched.starts_with(exercise_.kernel + '<')) candidates.push_back(launched);
        if (candidates.empty()) candidates = {*guessed};
    }
    for (const std::string& name : candidates)
        if (std::ranges::equal(runner_.compile(answer, name, stop)->signature, wanted, is_alike)) return name;
    return std::nullopt;
}

Verdict Judge::try_case(std::size_t index, const Source& answer, const Outcome& right, const std::stop_token& stop) {
    const std::optional<std::string> kernel = find_kernel(answer, right.signature, stop);
    if (!kernel) return {Verdict::OtherParameters, index};
    Scenario scenario = scenario_of(index, answer, right.scenario.seed);
    scenario.kernel = *kernel;
    RunOptions options = judging;
    options.trace.max_work = work_budget(right);
    Outcome outcome = runner_.run(scenario, options, stop);
    // Half a check could pass what a whole one would fail.
    if (outcome.as_written_skipped && is_the_machines_fault(*outcome.as_written_skipped))
        throw Error(*outcome.as_written_skipped);
    if (const Finding* fault = find_fault(outcome)) return {Verdict::Faulty, index, outcome.scenario, {}, *fault};
    for (const BufferTrace& traced : right.trace->buffers) {
        if (traced.buffer.is_indirect || traced.buffer.type.fields.empty()) continue;
        // Sums may be taken in another order.
        constexpr double tolerance = 1e-4;
        outcome.scenario.reference = {Reference::File, "solution", traced.buffer.name, result_of(traced), tolerance};
        for (const Difference& difference : compare_with_reference(runner_, outcome, stop))
            if (const ElementSpan& wrong = difference.differing.touched; wrong.count != 0)
                return {.kind = Verdict::WrongResult,
                        .passed_cases = index,
                        .failing = outcome.scenario,
                        .buffer = traced.buffer.name,
                        .count = wrong.count,
                        .limit = static_cast<std::uint64_t>(wrong.first)};
    }
    outcome.scenario.reference.reset();
    return index + 1 == goal_.cases.size() ? judge_cost(index, outcome, right, stop)
                                           : Verdict{Verdict::Passed, index + 1};
}

Verdict Judge::judge_cost(std::size_t index, const Outcome& outcome, const Outcome& right,
                          const std::stop_token& stop) const {
    const auto too_much = [&](Verdict::Kind kind, std::uint64_t count, std::uint64_t limit) {
        return Verdict{
            .kind = kind, .passed_cases = index, .failing = outcome.scenario, .count = count, .limit = limit};
    };
    // There is room for other algorithms, such as one thread that adds up its block's share.
    const std::uint64_t busiest = replay::most_accesses_of_a_thread(outcome, judging.trace, stop);
    const std::uint64_t usual = replay::most_accesses_of_a_thread(right, judging.trace, stop);
    if (busiest > 8 * usual + 32) return too_much(Verdict::Serial, busiest, usual);
    for (const auto& [space, kind] : {std::pair(rules::GlobalSpace, Verdict::TooManySectors),
                                      std::pair(rules::SharedSpace, Verdict::TooManyWavefronts)}) {
        const std::uint64_t taken = outcome.trace->traffic->total(space).transfers;
        const auto allowed = static_cast<std::uint64_t>(
            goal_.traffic_limit * static_cast<double>(right.trace->traffic->total(space).transfers));
        // A solution with no shared memory does not forbid it.
        if (allowed != 0 && taken > allowed) return too_much(kind, taken, allowed);
    }
    return {Verdict::Passed, index + 1};
}

Verdict Judge::judge_once(const Source& answer, const std::stop_token& stop) {
    Verdict verdict;
    for (std::size_t index = 0; index < goal_.cases.size() && verdict.kind == Verdict::Passed; ++index) {
        bool has_solution = false;
        try {
            const Outcome right = run_solution(index, seed_of(answer.text), stop);
            has_solution = true;
            verdict = try_case(index, answer, right, stop);
        } catch (const std::exception& caught) {
            if (dynamic_cast<const Cancelled*>(&caught) != nullptr) throw;
            const Error error = current_error();
            if (error.problem() == Problem::SolutionFails) throw;
            verdict = {has_solution && !is_the_machines_fault(error) ? Verdict::CannotRun : Verdict::NotGraded,
                       index,
                       {},
                       as_slips(error, answer).value_or(error)};
        }
    }
    return verdict;
}

Verdict Judge::judge(const Source& answer, const std::stop_token& stop) {
    const auto stopped_compiler = [](const Verdict& verdict) {
        return verdict.error && verdict.error->problem() == Problem::CompilerStopped;
    };
    Verdict verdict = judge_once(answer, stop);
    if (!stopped_compiler(verdict)) return verdict;
    // An answer can hang the compiler, but so can an overloaded machine. The answer is blamed only if it does so again
    // just after a text that is known to be harmless has compiled.
    Source harmless = exercise_.source;
    harmless.text = goal_.solution + "\n// " + std::to_string(seed_of(answer.text));
    try {
        runner_.compile(harmless, exercise_.kernel, stop);
    } catch (const Error& error) {
        return {Verdict::NotGraded, 0, {}, error};
    }
    return judge_once(answer, stop);
}

}  // namespace gridlens
