#include <gmock/gmock.h>

#include "gpu/device/block_clock.h"
#include "gpu/run/block_shapes.h"
#include "gpu/run/shape_result.h"
#include "tests/support/engines.h"
#include "ui/course/examples.h"

namespace gridlens::test {
namespace {

Occupancy occupancy_on(int architecture, std::uint32_t threads, const KernelResources& resources,
                       std::uint32_t dynamic_bytes = 0) {
    return find_occupancy(runner(EngineKind::Cpu).target().limits_of(architecture), resources,
                          {{}, {threads}, dynamic_bytes})
        .value();
}

TEST(Occupancies, NameTheResourceThatRunsOut) {
    const auto expect = [](const Occupancy& occupancy, std::uint32_t blocks, SmResource limit) {
        EXPECT_EQ(occupancy.blocks, blocks);
        EXPECT_EQ(occupancy.limit(), limit);
    };
    expect(occupancy_on(90, 256, {16}), 8, SmResource::Warps);
    expect(occupancy_on(90, 16, {16}), 32, SmResource::Blocks);
    expect(occupancy_on(86, 32, {16}), 16, SmResource::Blocks);
    expect(occupancy_on(86, 1024, {16}), 1, SmResource::Warps);
    expect(occupancy_on(80, 256, {64}), 4, SmResource::Registers);
    expect(occupancy_on(75, 128, {.registers = 16, .shared_bytes = 10'000}, 10'000), 3, SmResource::SharedMemory);
    expect(occupancy_on(90, 1024, {72}), 0, SmResource::Registers);
    EXPECT_EQ(occupancy_on(90, 16, {16}).share(), 0.5);
}

TEST(AssemblerLog, IsReadForTheRightKernel) {
    const std::string log = R"(ptxas info    : Compiling entry function 'k2' for 'sm_90'
ptxas info    : Used 9 registers, used 0 barriers
ptxas info    : Compiling entry function 'k' for 'sm_90'
    96 bytes stack frame, 8 bytes spill stores, 12 bytes spill loads
ptxas info    : Used 32 registers, used 1 barriers, 96 bytes cumulative stack size, 4224 bytes smem
ptxas info    : Function properties for f
    0 bytes stack frame, 4 bytes spill stores, 4 bytes spill loads
ptxas info    : Compiling entry function 'last' for 'sm_90'
    8 bytes stack frame, 100 bytes spill stores, 100 bytes spill loads
)";
    EXPECT_TRUE(read_assembler_log(log, "k") == (KernelResources{32, 96, 12, 16, 4224, 1, {{"f", 0}}}));
    EXPECT_TRUE(read_assembler_log(log, "k2") == KernelResources{9});
}

TEST(Schedules, AModelGivesEachBlockOneTurnOnOneSm) {
    for (const BlockOrder order : {BlockOrder::Rising, BlockOrder::Falling, BlockOrder::Shuffled}) {
        const Schedule schedule = model_schedule(10, 4, order);
        std::set<std::pair<std::uint32_t, std::uint32_t>> places;
        for (const BlockRun& run : schedule.blocks) places.emplace(run.sm, run.start);
        EXPECT_EQ(places.size(), 10U);
        EXPECT_EQ(schedule.length(), 3U);
        EXPECT_EQ(schedule.most_at_once(), 4U);
        EXPECT_EQ(schedule.progress_at(2), std::pair(2U, 8U));
    }
    EXPECT_EQ(model_schedule(10, 4, BlockOrder::Falling).blocks.back().start, 0U);
}

TEST(Schedules, StampsBecomeTicksOfTheTimersOwnStep) {
    const std::array<device::BlockStamp, 2> stamps{{{5064, 5064, 7}, {5000, 5096, 0}}};
    EXPECT_TRUE(device::read_stamps(stamps, 4) == (Schedule{{{7, 2, 3}, {0, 0, 3}}, 8, 32}));
}

TEST(BreakEven, LiesWhereTheCardStaysAhead) {
    const auto trials = [](const std::vector<double>& on_card) {
        ExperimentResults all;
        std::uint64_t size = 1;
        for (const double time : on_card) {
            size *= 100;
            all.insert(all.end(), {{ExperimentVariant::SerialCpu, size, {static_cast<double>(size)}},
                                   {ExperimentVariant::KernelAlone, size, {time}}});
        }
        return all;
    };
    EXPECT_NEAR(break_even(trials({1000, 1000, 1000}), ExperimentVariant::KernelAlone).value(), 1000, 1e-6);
    EXPECT_NEAR(break_even(trials({50, 1e5, 1e5}), ExperimentVariant::KernelAlone).value(), 1e5, 1e-3)
        << "an early win that is lost again does not count";
    EXPECT_NEAR(break_even(trials({1, 1}), ExperimentVariant::KernelAlone).value(), 100, 1e-6);
    EXPECT_FALSE(break_even(trials({200, 2e4}), ExperimentVariant::KernelAlone));
}

TEST(Ranking, CallsTiesAndPassesOverShapesThatSkipWork) {
    const auto timed = [](std::uint32_t block, double median, double spread, std::vector<FindingKind> findings = {}) {
        return ShapeResult{.launch = {{}, {block}},
                           .findings = std::move(findings),
                           .time = Measurement{median, median - spread, median + spread, 21}};
    };
    const std::vector all{timed(1, 11, 0.01),
                          timed(2, 10, 0.01),
                          timed(3, 10.2, 0.01),
                          timed(4, 11, 0.5),
                          timed(5, 2, 0.01, {FindingKind::Gap}),
                          ShapeResult{.launch = {{}, {6}}, .findings = {FindingKind::Race}}};
    std::vector<ShapeRank> standings(all.size());
    std::ranges::transform(all, standings.begin(),
                           [&](const ShapeResult& each) { return shape_rank_of(each, find_fastest(all)); });
    using enum ShapeRank;
    EXPECT_THAT(standings, testing::ElementsAre(Slower, Fastest, Tie, Tie, Unranked, Unranked));
    EXPECT_TRUE(comes_before(all[0], all[4]) && comes_before(all[4], all[5]));
}

TEST(BlockShapes, AreLegalAndLeaveTheWorkTheSame) {
    EXPECT_GE(sensible_shapes(2).size(), 50U);
    for (const int rank : {1, 2, 3})
        for (const Dim3 block : sensible_shapes(rank)) EXPECT_FALSE(find_broken_limit({{}, block}));
    Scenario scenario = course::example("invert").scenario;
    const Scenario reshaped = with_block(scenario, {20, 3});
    EXPECT_EQ(reshaped.launch.grid, (Dim3{52, 256}));
    EXPECT_TRUE(is_same_work(scenario, reshaped));
    scenario.set_scalar("width", "1000");
    EXPECT_FALSE(is_same_work(scenario, reshaped));
}

}  // namespace
}  // namespace gridlens::test
