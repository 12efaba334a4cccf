#include <algorithm>
#include <set>

#include "gpu/device/loaded_module.h"
#include "gpu/run/block_shapes.h"
#include "gpu/run/measurements.h"
#include "gpu/run/profile.h"
#include "tests/support/engines.h"
#include "ui/course/examples.h"
#include "ui/files/source_file.h"

namespace gridlens::test {
namespace {

using Measuring = OnCard;

Runner& card() { return runner(EngineKind::Gpu); }

int blocks_by_driver(const Outcome& outcome, int register_cap) {
    const device::LoadedModule module(card().engines().status().card, outcome.kernel->ptx, register_cap);
    const Launch& launch = outcome.scenario.launch;
    int blocks = -1;
    CUDA_CHECKED(cuOccupancyMaxActiveBlocksPerMultiprocessor, &blocks, module.function(outcome.kernel->entry),
                 static_cast<int>(launch.block.count()), launch.shared_bytes);
    return blocks;
}

TEST_F(Measuring, SpareBlocksDoNotPileUp) {
    constexpr std::size_t mebibyte = 1 << 20;
    device::Card& own = *card().engines().status().card;
    own.free_spare_blocks();
    const std::size_t before = own.used_bytes();
    // No block fits a later request, and together they are 4.4 GiB.
    for (std::size_t size = 64; size < 150; size += 2) {
        own.allocate(size * mebibyte);
        EXPECT_LT(own.used_bytes(), before + (512 + size + 16) * mebibyte);
    }
}

TEST_F(Measuring, OccupancyIsTheDrivers) {
    std::set<SmResource> limits;
    for (const char* name : {"shifted", "every_third", "backwards", "fields", "wide", "single_bytes", "scattered",
                             "two_ways", "uneven_loop", "early_break", "halo", "many_registers", "much_shared"}) {
        for (const std::uint32_t threads : {16, 33, 96, 256, 700, 1024}) {
            for (const auto& [shared, cap] : {std::pair(0U, 0), std::pair(10'000U, 0), std::pair(0U, 32)}) {
                const files::LaunchRequest launch{files::read_source(":/cases/patterns.cu"),
                                                  name,
                                                  {Dim3{1}, Dim3{threads}, shared},
                                                  {"in=1048576", "out=1048576", "n=16"}};
                card().target().set({0, cap});
                const Outcome outcome = card().run(guess_scenario(card(), files::as_draft(launch)));
                const std::optional<Occupancy> found = profile_launch(card(), outcome).occupancy;
                card().target().set({});
                // A block that lacks registers cannot be launched.
                EXPECT_EQ(found.has_value(), blocks_by_driver(outcome, cap) != 0) << name << ' ' << threads;
                if (!found) continue;
                const Occupancy& occupancy = *found;
                EXPECT_EQ(occupancy.blocks, blocks_by_driver(outcome, cap))
                    << name << ' ' << threads << ' ' << shared << ' ' << cap;
                limits.insert(occupancy.limit());
            }
        }
    }
    EXPECT_EQ(limits.size(), 4U);
}

TEST_F(Measuring, TheTableOfArchitecturesHasThisCardRight) {
    const SmLimits sm = card().engines().status().info->sm;
    const auto known = std::ranges::find(known_architectures(), sm.architecture,
                                         [](const Architecture& each) { return each.limits.architecture; });
    if (known == known_architectures().end()) GTEST_SKIP() << "the card is not in the table";
    EXPECT_TRUE(known->limits == sm);
}

TEST_F(Measuring, BlocksAreSpreadOverTheSms) {
    for (const char* id : {"invert", "transpose", "spread", "volume"}) {
        const Outcome outcome = card().run(course::example(id).scenario);
        const Schedule schedule = record_schedule(card(), outcome).value();
        ASSERT_EQ(schedule.blocks.size(), outcome.scenario.launch.grid.count());
        std::vector<Schedule> by_sm(schedule.sms);
        for (const BlockRun& run : schedule.blocks) by_sm.at(run.sm).blocks.push_back(run);
        // A block starts as soon as enough warps have ended, so only the block slots bound how many are there in part.
        const std::uint32_t slots =
            profile_launch(card(), outcome).occupancy->allowed[static_cast<int>(SmResource::Blocks)].value();
        // On a coarse timer, blocks that follow each other fall into one tick.
        if (schedule.tick_ns < 100) {
            EXPECT_LE(std::ranges::max(by_sm, {}, &Schedule::most_at_once).most_at_once(), slots) << id;
        }
        EXPECT_GT(std::ranges::count_if(by_sm, [](const Schedule& of_sm) { return !of_sm.blocks.empty(); }), 1);
        EXPECT_LT(schedule.length() * schedule.tick_ns / 1e3, 2 * time_kernel(card(), outcome)->median + 3) << id;
    }
}

TEST_F(Measuring, TheLaunchReturnsBeforeTheKernelEnds) {
    const Timeline timeline = record_timeline(card(), card().run(course::example("blur").scenario)).value();
    const auto span = [&](TimelineTrack lane, TimelinePhase phase) {
        const auto found = std::ranges::find_if(
            timeline, [&](const TimelineSpan& each) { return each.lane == lane && each.phase == phase; });
        return timeline.at(found - timeline.begin());
    };
    EXPECT_LE(span(TimelineTrack::Cpu, TimelinePhase::Allocate).end,
              span(TimelineTrack::Cpu, TimelinePhase::Upload).start);
    EXPECT_LE(span(TimelineTrack::Bus, TimelinePhase::Upload).end,
              span(TimelineTrack::Gpu, TimelinePhase::Kernel).start);
    EXPECT_LT(span(TimelineTrack::Cpu, TimelinePhase::Launch).end, span(TimelineTrack::Gpu, TimelinePhase::Kernel).end);
    EXPECT_LE(span(TimelineTrack::Gpu, TimelinePhase::Kernel).end,
              span(TimelineTrack::Bus, TimelinePhase::Download).start);
    EXPECT_LE(span(TimelineTrack::Cpu, TimelinePhase::Download).end,
              span(TimelineTrack::Cpu, TimelinePhase::Free).start);
}

TEST_F(Measuring, ALaunchWithAnErrorNeverRunsWithoutProbes) {
    const Outcome outcome = card().run(course::example("unguarded").scenario);
    EXPECT_FALSE(time_kernel(card(), outcome, 32) || record_schedule(card(), outcome) ||
                 record_timeline(card(), outcome));
}

TEST_F(Measuring, ASpillCostsTime) {
    const Outcome outcome = card().run(course::example("spread").scenario);
    EXPECT_GT(time_kernel(card(), outcome, 24)->median, 1.2 * time_kernel(card(), outcome)->median);
}

TEST_F(Measuring, EachExperimentShowsWhatItIsFor) {
    std::map<ExperimentVariant, double> times;
    for (const Experiment experiment : all_experiments) {
        const ExperimentResults trials = run_experiment(card(), experiment).value();
        for (std::size_t index = 0; index < trials.size(); ++index) {
            EXPECT_EQ(trials[index].variant, variants_of(experiment)[index % variants_of(experiment).size()]);
            times[trials[index].variant] = trials[index].time.median;
        }
        if (experiment == Experiment::HeavyWork) {
            EXPECT_LT(break_even(trials, ExperimentVariant::KernelAlone).value(),
                      break_even(trials, ExperimentVariant::KernelAndCopies).value());
        }
    }
    using enum ExperimentVariant;
    for (const auto& [faster, slower] : {std::pair(OneCopy, CopyPerRow),
                                         {PinnedUpload, PageableUpload},
                                         {PinnedDownload, PageableDownload},
                                         {KeepOnCard, CopyEachFrame},
                                         {SeveralStreams, OneStream},
                                         {Registers, Shared},
                                         {Shared, GlobalInL2},
                                         {GlobalInL1, GlobalInL2},
                                         {GlobalInL2, GlobalInDram}})
        EXPECT_LT(times[faster], times[slower]) << name_of(faster) << " against " << name_of(slower);
}

}  // namespace
}  // namespace gridlens::test
