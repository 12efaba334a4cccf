#include <gmock/gmock.h>

#include <QDir>
#include <future>

#include "gpu/examine/examine.h"
#include "gpu/platform/system.h"
#include "tests/property/mutants.h"
#include "tests/support/engines.h"
#include "ui/files/source_file.h"
#include "ui/paint/default_picture.h"
#include "ui/wording/causes.h"

// Makes single slips in right kernels, and counts how many gridlens notices without being told the right result.
namespace gridlens::test {
namespace {

std::vector<Source> right_kernels() {
    std::vector<Source> sources;
    for (const QFileInfo& file : QDir(":/cases/right").entryInfoList())
        sources.push_back(files::read_source(file.filePath()));
    return sources;
}

/// The first is the size at which mutants are checked. All are used to tell whether a mutant's result differs.
constexpr std::array<Dim3, 3> mutation_sizes{{{70, 45, 10}, {64, 64, 8}, {21, 37, 19}}};

Scenario at_size(Scenario scenario, Dim3 size) {
    if (scenario.sizes[1].empty()) size.x *= 12;
    for (int axis = 2; axis >= 0; --axis)
        if (!scenario.sizes[axis].empty()) scenario.set_scalar(scenario.sizes[axis], std::to_string(size[axis]));
    if (scenario.scalars.contains("K")) scenario.set_scalar("K", std::to_string(size.z * 3));
    return scenario;
}

const RunOptions mutation_options{BuildChoice::Both, {.max_steps = 1 << 14, .stall_limit = {}}};

std::vector<Bytes> results_of(Runner& runner, const Scenario& scenario) {
    std::vector<Bytes> results;
    for (const Dim3 size : mutation_sizes) {
        const Outcome outcome = runner.run(at_size(scenario, size), {BuildChoice::Optimised, mutation_options.trace});
        for (const BufferTrace& traced : outcome.trace->buffers) results.push_back(traced.after->to_vector());
    }
    return results;
}

/// A barrier or a guard that is gone has no line. It counts as pointed to if the cause says that it is missing, and for
/// a barrier, that it is missing where it stood.
bool points_to(const Mutant& mutant, const Outcome& outcome, const std::vector<Cause>& causes) {
    const std::optional<std::size_t> first = first_to_fix(outcome.findings, causes);
    if (!first) return false;
    for (const Cause& cause : causes) {
        const bool misses_guard = cause.kind == CauseKind::MissingGuard || cause.kind == CauseKind::Neighbour;
        if (cause.line == mutant.line || (misses_guard && mutant.lacks_guard)) return true;
        if (cause.kind != CauseKind::MissingBarrier || !mutant.lacks_barrier) continue;
        const bool is_after_first = cause.numbers[0] < mutant.line;
        const bool is_before_second = mutant.line < cause.numbers[1];
        if (cause.numbers[0] < cause.numbers[1] ? is_after_first && is_before_second
                                                : is_after_first || is_before_second)
            return true;
    }
    return outcome.findings[*first].where().line == mutant.line;
}

struct MutantCounts {
    int differing = 0, noticed = 0, pointed = 0;
};

MutantCounts check_mutants(Runner& runner, const Source& source) {
    // The right kernel's launch and buffers stand for those that its author would give.
    Scenario right = guess_scenario(runner, {source});
    right.guesses = {};
    const std::vector<Bytes> expected = results_of(runner, right);
    MutantCounts counts;
    for (const Mutant& mutant : mutants_of(source.text)) {
        Scenario scenario = right;
        scenario.source.text = mutant.text;
        try {
            if (results_of(runner, scenario) == expected) continue;
        } catch (const Error& error) {
            EXPECT_EQ(error.kind(), ErrorKind::CompileFailed) << mutant.text;
            continue;
        }
        scenario = at_size(scenario, mutation_sizes[0]);
        Examination found = examine(runner, scenario, {mutation_options});
        if (found.outcome.findings.empty())
            found = examine(runner, scenario, {.run = mutation_options, .tries_awkward_sizes = true});
        const bool needs_awkward = found.awkward && found.awkward->smallest_failure;
        const Outcome& outcome = needs_awkward ? *found.awkward->smallest_failure : found.outcome;
        const std::vector<Cause>& causes = needs_awkward ? found.awkward_causes : found.causes;
        const bool is_pointed = points_to(mutant, outcome, causes);
        ++counts.differing;
        counts.noticed += outcome.findings.empty() ? 0 : 1;
        counts.pointed += is_pointed ? 1 : 0;
        if (is_pointed) continue;
        std::string note = source.name + ':' + std::to_string(mutant.line) +
                           (outcome.findings.empty() ? " unnoticed:" : " not pointed to:");
        note += QString::fromStdString(mutant.text)
                    .section('\n', mutant.line - 1, mutant.line - 1)
                    .simplified()
                    .prepend(' ')
                    .toStdString();
        for (const Finding& finding : outcome.findings)
            note += " [" + std::string(name_of(finding.kind())) + ' ' + std::to_string(finding.where().line) + ']';
        for (const Cause& cause : causes)
            note += " [" + wording::name_of(cause.kind) + ' ' + std::to_string(cause.line) + ']';
        std::puts(note.c_str());
    }
    return counts;
}

TEST(RightKernels, OpenWithoutAFindingAtAnySize) {
    ASSERT_GE(right_kernels().size(), 20U);
    for (const Source& source : right_kernels()) {
        const Scenario guessed = guess_scenario(runner(EngineKind::Cpu), {source});
        EXPECT_THAT(kinds(runner(EngineKind::Cpu).run(guessed)), testing::IsEmpty()) << source.name;
        const Examination found = examine(runner(EngineKind::Cpu), at_size(guessed, mutation_sizes[0]),
                                          {.run = mutation_options, .tries_awkward_sizes = true});
        EXPECT_THAT(kinds(found.outcome), testing::IsEmpty()) << source.name;
        EXPECT_THAT(kinds(found.awkward->smallest_failure.value_or(Outcome())), testing::IsEmpty()) << source.name;
    }
}

// `.ci/long` runs it.
TEST(Mutants, DISABLED_AreNoticedAndPointedTo) {
    const std::vector<Source> sources = right_kernels();
    std::vector<MutantCounts> by_kernel(sources.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        Runner own(EngineChoice::Cpu, ui::draw_default_picture);
        for (std::size_t index = next++; index < sources.size(); index = next++)
            by_kernel[index] = check_mutants(own, sources[index]);
    };
    std::vector<std::future<void>> workers(platform::available_cores());
    for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
    for (std::future<void>& worker : workers) worker.get();
    MutantCounts all;
    for (const MutantCounts& counts : by_kernel)
        all = {all.differing + counts.differing, all.noticed + counts.noticed, all.pointed + counts.pointed};
    std::printf("%zu kernels, %d mutants with another result, %d noticed, %d pointed to\n", sources.size(),
                all.differing, all.noticed, all.pointed);
    EXPECT_GE(all.differing, 300);
    EXPECT_GE(100 * all.noticed, 90 * all.differing);
    EXPECT_GE(100 * all.pointed, 70 * all.differing);
}

}  // namespace
}  // namespace gridlens::test
