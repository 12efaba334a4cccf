// A trace for a report takes short ways that one for a picture does not. Both must find the same.
#include <gmock/gmock.h>

#include "tests/support/counting_engine.h"
#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

void expect_same_maps(const OwnerMap& quick, const OwnerMap& plain, std::size_t elements) {
    EXPECT_EQ(quick.touched, plain.touched);
    EXPECT_EQ(quick.shared, plain.shared);
    EXPECT_EQ(quick.max_accesses, plain.max_accesses);
    EXPECT_TRUE(quick.owners(0, elements) == plain.owners(0, elements));
}

TEST(ReportTrace, ATrialBlockMissesNoRaceOfALaterBlock) {
    const std::string tree = R"(__global__ void k(int* values, int* late, int racy_block) {
        int* own = values + blockIdx.x * 64;
        for (int half = 32; half > 0; half /= 2) {
            if (threadIdx.x < half) own[threadIdx.x] += own[threadIdx.x + half];
            if (blockIdx.x != racy_block) __syncthreads();
        }
        if (blockIdx.x == racy_block) *late = threadIdx.x;
    })";
    for (const auto& [racy_block, races] : {std::pair("racy_block=-1", 0), std::pair("racy_block=1000", 2)}) {
        const Call call{{1024}, {64}, {"values=65536:ones", "late=1", racy_block}};
        const Outcome plain = run(EngineKind::Cpu, tree, call);
        const Outcome quick = run(EngineKind::Cpu, tree, call, {.trace = {.is_for_report = true}});
        EXPECT_EQ(kinds(quick), kinds(plain));
        EXPECT_EQ(quick.trace->races.size(), races);
        EXPECT_EQ(result<int>(quick, "values")[64], 64);
        for (const Direction direction : {Direction::Reads, Direction::Writes})
            expect_same_maps(buffer(quick, "values").map(direction), buffer(plain, "values").map(direction), 65536);
    }
}

/// Each block folds its own 256 elements in place. Block 700 then runs `extra`, which the trial block cannot foresee.
Outcome fold_and_then(const std::string& extra, bool is_for_report) {
    const std::string source = R"(__global__ void k(int* values) {
        int* own = values + blockIdx.x * 256;
        for (int half = 128; half > 0; half /= 2) {
            if (threadIdx.x < half) own[threadIdx.x] += own[threadIdx.x + half];
            __syncthreads();
        }
        if (blockIdx.x == 700) { )" +
                               extra + "} }";
    return run(EngineKind::Cpu, source, {{1024}, {128}, {"values=300000:ones"}},
               {BuildChoice::Optimised, {.is_for_report = is_for_report}});
}

TEST(ReportTrace, WindowsOfShadowsFindWhatWholeShadowsDo) {
    for (const auto& [extra, raced_elements] : std::initializer_list<std::pair<const char*, std::uint32_t>>{
             {"", 0},
             {"own[threadIdx.x] = own[threadIdx.x + 32] + 1;", 96},
             {"if (threadIdx.x < 2) own[5] = threadIdx.x;", 1},
             {"((char*)own)[threadIdx.x] = threadIdx.x;", 0},
             {"((char*)own)[threadIdx.x / 2] = threadIdx.x;", 16},
             // The rest reach into a neighbour's part, into a far block's, and into a far part that no block has.
             {"if (threadIdx.x == 0) own[-1] = 0;", 1},
             {"values[threadIdx.x] = threadIdx.x;", 128},
             {"values[290000 + threadIdx.x] = threadIdx.x;", 0},
             {"values[290000 + threadIdx.x / 2] = threadIdx.x;", 64}}) {
        SCOPED_TRACE(extra);
        const Outcome plain = fold_and_then(extra, false);
        const Outcome quick = fold_and_then(extra, true);
        EXPECT_EQ(kinds(quick), kinds(plain));
        ASSERT_EQ(quick.trace->races.size(), raced_elements != 0 ? 1 : 0);
        for (const Race& race : quick.trace->races) {
            EXPECT_EQ(race.elements, raced_elements);
            EXPECT_EQ(race.element, plain.trace->races.at(0).element);
        }
        for (const Direction direction : {Direction::Reads, Direction::Writes})
            expect_same_maps(buffer(quick, "values").map(direction), buffer(plain, "values").map(direction), 300000);
    }
}

TEST(ReportTrace, BlocksThatKeepApartNeedNoShadowsForTheWholeBuffer) {
    const auto peak_bytes = [](const std::string& extra) {
        const Outcome outcome = fold_and_then(extra, true);
        CountingEngine engine(2);
        trace_launch(engine, outcome.kernel->optimised, outcome.scenario.launch, outcome.arguments,
                     {.is_for_report = true});
        return engine.peak_bytes();
    };
    EXPECT_LE(peak_bytes("") + 300000 * sizeof(rules::Shadow), peak_bytes("if (threadIdx.x == 0) own[-1] = 0;"));
}

}  // namespace
}  // namespace gridlens::test
