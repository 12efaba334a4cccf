#include <algorithm>
#include <cmath>
#include <iostream>

#include "tests/property/random_kernel.h"
#include "ui/course/examples.h"

// The card is the judge of the CPU engine.
namespace gridlens::test {
namespace {

using Agreement = OnCard;

Bytes contents(const StoragePtr& storage) { return storage ? storage->to_vector() : Bytes(); }

void expect_same_maps(const OwnerMap& cpu, const OwnerMap& gpu) {
    EXPECT_TRUE(contents(cpu.cells) == contents(gpu.cells));
    EXPECT_EQ(cpu.touched, gpu.touched);
    EXPECT_EQ(cpu.shared, gpu.shared);
    EXPECT_EQ(cpu.stray, gpu.stray);
    EXPECT_EQ(cpu.max_accesses, gpu.max_accesses);
    EXPECT_EQ(cpu.grid_axes, gpu.grid_axes);
}

TEST_F(Agreement, EveryExampleLeavesTheSameTrace) {
    for (course::Example& example : course::examples()) {
        for (const Dim3 block :
             {example.scenario.launch.block, Dim3{20, example.scenario.launch.block.y == 1 ? 1U : 20U}}) {
            SCOPED_TRACE(example.id.toStdString() + ' ' + to_string(block));
            example.scenario.launch.block = block;
            example.scenario.settle();
            const Trace cpu = runner(EngineKind::Cpu).run(example.scenario).trace.value();
            const Trace gpu = runner(EngineKind::Gpu).run(example.scenario).trace.value();
            EXPECT_TRUE(contents(cpu.active_threads) == contents(gpu.active_threads));
            EXPECT_EQ(cpu.printed_text(), gpu.printed_text());
            EXPECT_EQ(cpu.races.size(), gpu.races.size());
            for (std::size_t index = 0; index < cpu.buffers.size(); ++index) {
                expect_same_maps(cpu.buffers[index].reads, gpu.buffers[index].reads);
                expect_same_maps(cpu.buffers[index].writes, gpu.buffers[index].writes);
                // A tiled kernel races in a block that is not its tile's, and the schedule then decides its result.
                if (!cpu.races.empty()) continue;
                EXPECT_TRUE(contents(cpu.buffers[index].after) == contents(gpu.buffers[index].after));
                EXPECT_EQ(cpu.buffers[index].range_after, gpu.buffers[index].range_after);
            }
        }
    }
}

/// Kind, buffer and count of each finding. Which of several atomics reads unset memory first is up to the scheduler.
std::vector<std::string> summary_of(const Outcome& outcome) {
    std::vector<std::string> lines;
    lines.reserve(outcome.findings.size());
    for (const Finding& finding : outcome.findings)
        lines.push_back(std::string(name_of(finding.kind())) + ' ' + finding.buffer() + ' ' +
                        std::to_string(finding.kind() == FindingKind::Uninitialized ? 0 : finding.count().value_or(0)));
    return lines;
}

void expect_same_results(const Outcome& cpu, const Outcome& gpu) {
    for (const char* name : {"a", "sums"}) EXPECT_EQ(result<int>(cpu, name), result<int>(gpu, name)) << name;
    const std::vector<float> expected = result<float>(cpu, "f");
    const std::vector<float> found = result<float>(gpu, "f");
    // The card fuses multiplies with adds.
    for (std::size_t index = 0; index < expected.size(); ++index)
        ASSERT_NEAR(found[index], expected[index], 1e-5 * std::abs(expected[index]));
}

class RandomKernels : public OnCard, public testing::WithParamInterface<std::uint32_t> {};
constexpr std::uint32_t kernels_per_part = 125;
INSTANTIATE_TEST_SUITE_P(Parts, RandomKernels, testing::Range(0U, 2000U, kernels_per_part));

TEST_P(RandomKernels, LeaveTheSameTraceOnBothEngines) {
    int racy = 0;
    int compared = 0;
    for (std::uint32_t seed = GetParam(); seed < GetParam() + kernels_per_part && !HasFailure(); ++seed) {
        const RandomKernel kernel = make_random_kernel(seed);
        SCOPED_TRACE("seed " + std::to_string(seed) + '\n' + kernel.source);
        const RunOptions options{seed % 4 == 3 ? BuildChoice::Debug : BuildChoice::Optimised};
        const Outcome cpu = run(EngineKind::Cpu, kernel.source, kernel.call, options);
        const Outcome gpu = run(EngineKind::Gpu, kernel.source, kernel.call, options);
        ASSERT_EQ(gpu.engine, EngineKind::Gpu);
        EXPECT_EQ(summary_of(cpu), summary_of(gpu));
        for (std::size_t index = 0; index < cpu.trace->buffers.size(); ++index) {
            expect_same_maps(cpu.trace->buffers[index].reads, gpu.trace->buffers[index].reads);
            expect_same_maps(cpu.trace->buffers[index].writes, gpu.trace->buffers[index].writes);
        }
        racy += cpu.trace->races.empty() ? 0 : 1;
        if (!cpu.trace->races.empty() ||
            std::ranges::count(cpu.findings, FindingKind::Uninitialized, &Finding::kind) != 0)
            continue;
        ++compared;
        expect_same_results(cpu, gpu);
    }
    std::cout << racy << " had races, and " << compared << " had their results compared\n";
    EXPECT_GT(compared, 30);
}

}  // namespace
}  // namespace gridlens::test
