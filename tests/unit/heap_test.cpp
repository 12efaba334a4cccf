// `malloc` and `new` in device code.
#include <gmock/gmock.h>

#include "tests/support/assembling.h"
#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

using testing::ElementsAre;

class Heap : public OnBothEngines {
protected:
    /// Each of 64 threads has a block of 10 numbers in `own`, which are all set.
    static Outcome with_block(const std::string& statements) {
        return launch(R"(__global__ void k(int* out, int n) {
                volatile int* own = new int[n];
                for (int i = 0; i < n; ++i) own[i] = threadIdx.x + i;
                )" + statements +
                          "}",
                      {{1}, {64}, {"out=64", "n=10"}}, {BuildChoice::Both});
    }

    static Fault only_fault(const Outcome& outcome) {
        EXPECT_EQ(outcome.trace->faults.size(), 1);
        const Fault fault = outcome.trace->faults.at(0);
        EXPECT_EQ(fault.memory, MemoryKind::HeapBlock);
        EXPECT_EQ(fault.where.line, 4);
        return fault;
    }
};
INSTANTIATE_TEST_SUITE_P(On, Heap, testing::Values(EngineKind::Cpu, EngineKind::Gpu),
                         testing::PrintToStringParamName());

TEST_P(Heap, GivesEachThreadItsOwnBlock) {
    const Outcome outcome = with_block("out[threadIdx.x] = own[9]; delete[] own;");
    EXPECT_THAT(kinds(outcome), testing::IsEmpty());
    EXPECT_EQ(result<int>(outcome, "out")[63], 72);
    EXPECT_FALSE(outcome.debug_build_skipped);
    expect_assembles(outcome);
}

TEST_P(Heap, EachBlockHasItsOwnBounds) {
    // The first lands in the padding, the others in a neighbour.
    for (const int index : {10, 17, -8}) {
        const Fault fault =
            only_fault(with_block("out[threadIdx.x] = own[" + std::to_string(index) + "]; delete[] own;"));
        EXPECT_EQ(std::tuple(fault.kind, fault.region_bytes, fault.offset, fault.threads, fault.is_freed),
                  std::tuple(rules::BadRead, 40, 4 * index, 64, false));
    }
}

TEST_P(Heap, FindsUseAfterFreeAndUnsetBytes) {
    EXPECT_TRUE(only_fault(with_block("delete[] own; out[threadIdx.x] = own[3];")).is_freed);
    const Fault unset = only_fault(with_block("own = new int[5]; out[threadIdx.x] = own[2];"));
    EXPECT_EQ(std::tuple(unset.kind, unset.region_bytes, unset.offset), std::tuple(rules::UninitialisedRead, 20, 8));
}

TEST_P(Heap, RefusesABadFree) {
    for (const char* mistake : {"free((int*)own); free((int*)own);", "free((int*)own + 4);", "free(out);"}) {
        const Outcome outcome = with_block(mistake);
        ASSERT_THAT(kinds(outcome), ElementsAre("trap")) << mistake;
        EXPECT_EQ(outcome.trace->trapped->misuse, rules::BadFree);
    }
}

TEST_P(Heap, TheLimitCountsOnlyWhatIsNotFreed) {
    const Outcome outcome = launch(R"(__global__ void k(int* out) {
            int count = 0;
            for (int i = 0; i < 20; ++i)
                if (volatile char* block = (char*)malloc(1 << 20)) *block = 1, count += *block, free((char*)block);
            out[0] = count;
            for (count = 0; malloc(1 << 20) != nullptr; ++count) continue;
            out[1] = count;
        })",
                                   {{1}, {1}, {"out=2"}});
    EXPECT_THAT(result<int>(outcome, "out"), ElementsAre(20, 8));
    EXPECT_THAT(kinds(outcome), testing::IsEmpty());
}

}  // namespace
}  // namespace gridlens::test
