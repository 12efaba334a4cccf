// A trace for a report takes short ways that one for a picture does not. Both must find the same.
#include <gmock/gmock.h>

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

}  // namespace
}  // namespace gridlens::test
