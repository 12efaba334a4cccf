#include "gpu/examine/judge.h"

#include <algorithm>

#include "gpu/compile/build.h"
#include "gpu/examine/examine.h"
#include "gpu/replay/busiest_thread.h"
#include "gpu/run/kernel_choice.h"
#include "gpu/run/runner.h"
#include "gpu/source/device_code.h"
#include "gpu/source/host_lines.h"

namespace gridlens {
namespace {

/// Exercises are small, so an endless loop need not cost the usual budget.
const RunOptions judging{.build = BuildChoice::Both,
                         .trace = {.max_steps = 1U << 18, .stall_limit = {}, .max_work = UINT64_MAX},
                         .on_cpu = true,
                         .splits_structs = false};

/// The work that an answer may do in one case: a few seconds' worth, plus 100 times what the solution does.
std::uint64_t work_budget(const Outcome& expected) { return (std::uint64_t{1} << 26) + 100 * expected.trace->work; }

/// FNV-1a, which unlike `std::hash` is the same everywhere.
std::uint64_t seed_of(const std::string& text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001b3;
    return hash >> 12 | 1;
}

bool is_the_machines_fault(const Error& error) {
    constexpr std::array kinds{ErrorKind::NoCompiler,     ErrorKind::NoHostCompiler, ErrorKind::TemporaryFolderFull,
                               ErrorKind::FileUnwritable, ErrorKind::OutOfMemory,    ErrorKind::NotEnoughMemory,
                               ErrorKind::Internal};
    return std::ranges::count(kinds, error.kind()) != 0;
}

BufferSpec result_of(const BufferTrace& traced) {
    const Buffer& buffer = traced.buffer;
    const auto array = std::make_shared<NumberArray>(
        NumberArray{buffer.type,
                    {buffer.shape.count()},
                    traced.after->read_values<std::byte>(0, buffer.shape.count() * buffer.type.bytes)});
    // The answer's struct may have other member names, so match the fields by position.
    for (Field& field : array->item.fields) field.name.clear();
    return {buffer.shape, Fill::Array, nullptr, {}, buffer.channels, array};
}

/// Finds an error, or a warning that fails an answer too: a result that depends on uninitialised memory or a divergent
/// barrier is right only by luck.
const Finding* find_fault(const Outcome& outcome) {
    const auto fault = std::ranges::find_if(outcome.findings, [](const Finding& each) {
        return each.severity() == Severity::Error || has_trait(each.kind(), LeavesResultToChance);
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

RunOptions judging_options() {
    RunOptions options = judging;
    options.trace.max_work = std::uint64_t{1} << 27;
    return options;
}

Judge::Judge(Runner& runner, Scenario exercise, ExerciseGoal goal)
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

Source Judge::solution() const {
    Source source = exercise_.source;
    source.text = goal_.solution;
    source.debug_ptx = goal_.debug_ptx;
    return source;
}

Verdict Judge::check_solution(const std::stop_token& stop) {
    for (std::size_t index = 0; index < goal_.cases.size(); ++index) {
        try {
            const Outcome outcome =
                examine(runner_, scenario_of(index, solution(), 1), {judging, Stage::Check}, stop).outcome;
            if (const Finding* fault = find_fault(outcome))
                return {Verdict::Faulty, index, outcome.scenario, {}, *fault};
        } catch (const Error& error) {
            return {Verdict::CannotRun, index, {}, error};
        }
    }
    return {Verdict::Passed, goal_.cases.size()};
}

Outcome Judge::run_solution(std::size_t index, std::uint64_t seed, const std::stop_token& stop) {
    RunOptions options = judging;
    if (index < checked_cases_) options.build = BuildChoice::Optimised;
    try {
        Outcome outcome = examine(runner_, scenario_of(index, solution(), seed), {options, Stage::Check}, stop).outcome;
        if (find_fault(outcome) == nullptr) {
            checked_cases_ = std::max(checked_cases_, index + 1);
            return outcome;
        }
    } catch (const Error& error) {
        if (is_the_machines_fault(error) || error.kind() == ErrorKind::CompilerStopped) throw;
    }
    throw Error(ErrorKind::SolutionFails, {std::to_string(index + 1)});
}

std::optional<std::string> Judge::find_kernel(const Source& answer, const Signature& wanted,
                                              const std::stop_token& stop) {
    std::vector<std::string> candidates{exercise_.kernel};
    if (const std::optional<std::string> guessed = source::guess_instance(answer, exercise_.kernel);
        guessed && exercise_.kernel.find('<') == std::string::npos) {
        candidates = runner_.kernels().list_kernels(answer, stop);
        std::erase_if(candidates, [&](const std::string& name) { return !name.starts_with(exercise_.kernel + '<'); });
        // NVRTC compiles no host code, so it may not have seen the launch that asks for an instance.
        for (const std::string& launched : source::launched_kernels(answer))
            if (launched.starts_with(exercise_.kernel + '<')) candidates.push_back(launched);
        if (candidates.empty()) candidates = {*guessed};
    }
    for (const std::string& name : candidates)
        if (std::ranges::equal(runner_.kernels().compile(answer, name, stop)->signature, wanted, is_alike)) return name;
    return std::nullopt;
}

std::shared_ptr<const ResultComparison> Judge::compare(Outcome& outcome, const Outcome& expected,
                                                       const std::stop_token& stop) {
    for (const BufferTrace& traced : expected.trace->buffers) {
        if (traced.buffer.is_indirect || traced.buffer.type.fields.empty()) continue;
        outcome.scenario.reference = {Reference::File, "solution", traced.buffer.name, result_of(traced),
                                      goal_.tolerance};
        for (Difference& difference : compare_with_reference(runner_, outcome, stop)) {
            if (difference.differing.touched.count == 0) continue;
            const ElementRef first{difference.buffer, difference.differing.touched.first};
            const Storage& found = *outcome.trace->buffers[first.buffer].after;
            difference.first_inputs = replay::find_inputs(outcome, *outcome.trace, first, judging.trace, stop);
            return std::make_shared<ResultComparison>(
                ResultComparison{outcome.arguments.buffers, std::move(difference), found.to_vector(),
                                 replay::find_inputs(expected, *expected.trace, first, judging.trace, stop)});
        }
    }
    outcome.scenario.reference.reset();
    return nullptr;
}

Verdict Judge::try_case(std::size_t index, const Source& answer, const Outcome& expected, const std::stop_token& stop) {
    const std::optional<std::string> kernel = find_kernel(answer, expected.signature, stop);
    if (!kernel) return {Verdict::OtherParameters, index};
    Scenario scenario = scenario_of(index, answer, expected.scenario.seed);
    scenario.kernel = *kernel;
    RunOptions options = judging;
    options.trace.max_work = work_budget(expected);
    Outcome outcome = examine(runner_, scenario, {options, Stage::Check}, stop).outcome;
    // If the machine could not run the `-G` build, give no grade: the answer might have failed in that build.
    if (outcome.debug_build_skipped && is_the_machines_fault(*outcome.debug_build_skipped))
        throw Error(*outcome.debug_build_skipped);
    const std::shared_ptr<const ResultComparison> result = compare(outcome, expected, stop);
    if (const Finding* fault = find_fault(outcome))
        return {Verdict::Faulty, index, outcome.scenario, {}, *fault, result};
    if (result) return {Verdict::WrongResult, index, outcome.scenario, {}, {}, result};
    return index + 1 == goal_.cases.size() ? judge_cost(index, outcome, expected, stop)
                                           : Verdict{Verdict::Passed, index + 1};
}

Verdict Judge::judge_cost(std::size_t index, const Outcome& outcome, const Outcome& expected,
                          const std::stop_token& stop) const {
    const auto too_much = [&](Verdict::Kind kind, std::uint64_t count, std::uint64_t limit) {
        return Verdict{
            .kind = kind, .passed_cases = index, .failing = outcome.scenario, .count = count, .limit = limit};
    };
    // Reject an answer that does the work in a few threads. The margin allows for other algorithms, such as one thread
    // adding up its block's share.
    const std::uint64_t busiest = replay::most_accesses_of_a_thread(outcome, judging.trace, stop);
    const std::uint64_t usual = replay::most_accesses_of_a_thread(expected, judging.trace, stop);
    if (busiest > 8 * usual + 32) return too_much(Verdict::Serial, busiest, usual);
    for (const auto& [space, kind] : {std::pair(rules::GlobalSpace, Verdict::TooManySectors),
                                      std::pair(rules::SharedSpace, Verdict::TooManyWavefronts)}) {
        const std::uint64_t taken = outcome.trace->traffic->total(space).transfers;
        const auto allowed = static_cast<std::uint64_t>(
            goal_.traffic_limit * static_cast<double>(expected.trace->traffic->total(space).transfers));
        // If the solution uses no shared memory, the answer may still use some.
        if (allowed != 0 && taken > allowed) return too_much(kind, taken, allowed);
    }
    return {Verdict::Passed, index + 1};
}

Verdict Judge::judge_once(const Source& answer, const std::stop_token& stop) {
    Verdict verdict;
    for (std::size_t index = 0; index < goal_.cases.size() && verdict.kind == Verdict::Passed; ++index) {
        bool has_solution = false;
        try {
            const Outcome expected = run_solution(index, seed_of(answer.text), stop);
            has_solution = true;
            verdict = try_case(index, answer, expected, stop);
        } catch (const std::exception& caught) {
            if (dynamic_cast<const Cancelled*>(&caught) != nullptr) throw;
            const Error error = current_error();
            if (error.kind() == ErrorKind::SolutionFails) throw;
            verdict = {has_solution && !is_the_machines_fault(error) ? Verdict::CannotRun : Verdict::NotGraded,
                       index,
                       {},
                       as_paste_errors(error, answer).value_or(error)};
        }
    }
    return verdict;
}

Verdict Judge::judge(const Source& answer, const std::stop_token& stop) {
    const auto stopped_compiler = [](const Verdict& verdict) {
        return verdict.error && verdict.error->kind() == ErrorKind::CompilerStopped;
    };
    Verdict verdict = judge_once(answer, stop);
    if (!stopped_compiler(verdict)) return verdict;
    // An answer can hang the compiler, but so can an overloaded machine. The answer is blamed only if it does so again
    // just after a text that is known to be harmless has compiled.
    const Source harmless{"harmless.cu", "__global__ void harmless() {}  // " + std::to_string(seed_of(answer.text))};
    try {
        runner_.kernels().compile(harmless, "harmless", stop);
    } catch (const Error& error) {
        return {Verdict::NotGraded, 0, {}, error};
    }
    return judge_once(answer, stop);
}

ExerciseGoal with_compiled_solution(const Scenario& exercise, ExerciseGoal goal, const std::stop_token& stop) {
    if (goal.is_compiled()) return goal;
    Source source = exercise.source;
    source.text = goal.solution;
    compile::Compiler compiler;
    const compile::Build optimised =
        compile::build_optimised(compiler, source, exercise.kernel, default_architecture, stop);
    goal.debug_ptx = compile::build_debug(compiler, source, optimised, exercise.kernel, stop).ptx;
    goal.solution = optimised.ptx;
    return goal;
}

}  // namespace gridlens
