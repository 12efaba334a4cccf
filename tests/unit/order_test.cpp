#include <gmock/gmock.h>

#include "tests/support/engines.h"

// Each faulty kernel stands beside a look-alike that must stay quiet.
// NOLINTBEGIN(bugprone-suspicious-missing-comma): a long case takes two lines of its list
namespace gridlens::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// `body` starts on line 3, with `t`, `i` and a shared array `s` in scope. Gaps are left out.
Outcome trace(EngineKind engine, const std::string& body, Dim3 grid = {2}, Dim3 block = {64}) {
    Outcome outcome =
        run(engine,
            "__global__ void k(int* a, int* flag) {\n"
            "__shared__ int s[64]; int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;\n" +
                body + "\n}",
            {grid, block, {"a=" + std::to_string(grid.x * block.x), "flag=4:zeros"}}, {BuildChoice::Both});
    std::erase_if(outcome.findings, [](const Finding& finding) { return finding.kind() == FindingKind::Gap; });
    return outcome;
}

void expect_pair(EngineKind engine, const std::string& kind, const std::string& faulty, const std::string& right) {
    EXPECT_THAT(kinds(trace(engine, faulty)), ElementsAre(kind)) << faulty;
    EXPECT_THAT(kinds(trace(engine, right)), IsEmpty()) << right;
}

ON_BOTH_ENGINES(Order);

TEST_P(Order, RaceNamesBothThreadsAndLines) {
    const Outcome outcome = trace(GetParam(), "s[t] = a[i];\na[i] = s[63 - t];");
    ASSERT_THAT(kinds(outcome), ElementsAre("race"));
    const Race& race = std::get<Race>(outcome.findings[0].detail);
    EXPECT_EQ(std::tuple(race.name, race.elements, race.element), std::tuple("s", 64U, 0));
    EXPECT_EQ(std::tuple(race.first.thread, race.first.where.line), std::tuple(0U, 3));
    EXPECT_EQ(std::tuple(race.second->thread, race.second->where.line, race.second->writes), std::tuple(63U, 4, false));
    EXPECT_THAT(kinds(trace(GetParam(), "s[t] = a[i]; __syncthreads(); a[i] = s[63 - t];")), IsEmpty());
}

TEST_P(Order, BarriersOrderOnlyTheirOwnBlock) {
    expect_pair(GetParam(), "race", "int v = a[i ^ 64]; __syncthreads(); a[i] = v;",
                "int v = a[i ^ 32]; __syncthreads(); a[i] = v;");
    expect_pair(GetParam(), "race", "if (i == 0) *flag = 0; __syncthreads(); atomicAdd(flag, 1);",
                "if (t == 0) flag[i / 64] = 0; __syncthreads(); atomicAdd(flag + i / 64, 1);");
    const std::string loop = "for (int k = 0; k < 3; ++k) { s[t] = a[i] + k; __syncthreads(); a[i] += s[t ^ 40]; ";
    expect_pair(GetParam(), "race", loop + '}', loop + "__syncthreads(); }");
}

TEST_P(Order, SyncwarpOrdersOnlyItsMembers) {
    expect_pair(GetParam(), "race", "s[t] = i; __syncwarp(); a[i] = s[t ^ 32];",
                "s[t] = i; __syncwarp(); a[i] = s[t ^ 16];");
    const std::string halves = "s[t] = i; __syncwarp(0xffffU << (t & 16)); ";
    expect_pair(GetParam(), "race", halves + "a[i] = s[t ^ 16];", halves + "a[i] = s[t ^ 8];");
    // Lane 0 hands over to lane 2 by way of lane 1.
    const std::string chain = "if (t == 0) s[0] = i; if (t < 2) __syncwarp(3); ";
    const std::string end = "if (t == 2) a[i] = s[0];";
    expect_pair(GetParam(), "race", chain + end, chain + "if (t == 1 || t == 2) __syncwarp(6); " + end);
}

TEST_P(Order, BytesOfOneWordAreApart) {
    expect_pair(GetParam(), "race", "((char*)a)[i] = t; a[127 - i] = t;", "((char*)a)[i] = t;");
    expect_pair(GetParam(), "race", "((short*)s)[t] = i; a[i] = ((char*)s)[t];",
                "((short*)s)[t] = i; a[i] = ((char*)s)[2 * t];");
}

TEST_P(Order, AtomicsClashOnlyWithPlainAccesses) {
    expect_pair(GetParam(), "race", "flag[0] += t;", "atomicAdd(flag, t);");
    const std::string count = "s[t] = 0; __syncthreads(); atomicAdd(&s[t / 2], 1); ";
    expect_pair(GetParam(), "race", count + "a[i] = s[t];", count + "__syncthreads(); a[i] = s[t];");
    EXPECT_THAT(kinds(launch("__device__ int total; __global__ void k() { total += threadIdx.x; }", {{1}, {2}})),
                ElementsAre("race"));
    EXPECT_THAT(kinds(launch("__device__ int total; __global__ void k() { atomicAdd(&total, 1); }", {{1}, {2}})),
                IsEmpty());
}

TEST_P(Order, IdiomsAreOnlyPossibleRaces) {
    for (const auto& [body, idiom] : std::initializer_list<std::pair<std::string, RaceIdiom>>{
             {"if (a[i] >= 0) *flag = 1;", RaceIdiom::SameConstant},
             {"a[i] = *flag; atomicMax(flag, t);", RaceIdiom::ReadsAtomic},
             {"volatile int* v = s; v[t] = i; a[i] = v[t ^ 1];", RaceIdiom::VolatileInWarp}}) {
        const Outcome outcome = trace(GetParam(), body);
        ASSERT_THAT(kinds(outcome), ElementsAre("possible-race")) << body;
        EXPECT_EQ(std::get<Race>(outcome.findings[0].detail).idiom, idiom) << body;
    }
    for (const char* body :
         {"if (t < 9) *flag = 1; if (t > 20) *flag = 2;", "volatile int* v = s; v[t] = i; a[i] = v[t ^ 32];",
          "s[t] = i; __threadfence(); a[i] = s[t ^ 1];"})
        EXPECT_THAT(kinds(trace(GetParam(), body)), ElementsAre("race")) << body;
}

TEST_P(Order, AFenceAndAFlagOrderOnlyWhatTheyHandOver) {
    const std::string last_block = "if (t == 0 && atomicAdd(flag, 1) == 1) flag[1] = a[1] + a[65];";
    const std::string right = "a[i] = t; __threadfence(); __syncthreads(); " + last_block;
    for (const std::string& faulty :
         std::initializer_list<std::string>{"__threadfence(); a[i] = t; __syncthreads(); " + last_block,
                                            "a[i] = t; __threadfence_block(); __syncthreads(); " + last_block,
                                            "a[i] = t; __threadfence(); " + last_block,
                                            "a[i] = t; __threadfence(); __syncthreads(); if (t == 0) { atomicAdd(flag, "
                                            "1); if (i == 64) flag[1] = a[1]; }",
                                            "flag[1] += a[i]; __threadfence(); atomicAdd(flag, 1);",
                                            "if (t == 0) { __threadfence(); *(volatile int*)flag += 1; }"})
        EXPECT_THAT(kinds(trace(GetParam(), faulty)), ElementsAre("race")) << faulty;
    EXPECT_THAT(kinds(trace(GetParam(), right)), IsEmpty());
    EXPECT_THAT(kinds(trace(GetParam(), "a[i] = t; __syncthreads(); if (t == 0) __threadfence(); " + last_block)),
                IsEmpty());

    // A lost update stays one beside a hand-over in the same buffer.
    const Outcome both = trace(GetParam(), right + "\nif (t == 9) a[100] += i;");
    ASSERT_THAT(kinds(both), ElementsAre("race"));
    EXPECT_EQ(std::tuple(both.findings[0].count(), both.findings[0].example().index), std::tuple(1, 100));
}

TEST_P(Order, ALockOrAChainOfFlagsOrdersItsData) {
    const std::string lock =
        "if (t == 0) { while (atomicCAS(flag, 0, 1) != 0) {} __threadfence(); a[0] += i; __threadfence(); ";
    expect_pair(GetParam(), "race", lock + "atomicExch(flag, 0); a[1] += i; }",
                lock + "a[1] += i; __threadfence(); atomicExch(flag, 0); }");
    EXPECT_THAT(kinds(trace(GetParam(), lock + "*flag = 0; }")), IsEmpty());
    const std::string chain = R"(volatile int* ready = flag;
        if (t == 0) while (*ready != blockIdx.x) {}
        __syncthreads();
        a[i] = i < 128 ? t : a[i - 128] + a[i - 64];
        __threadfence(); __syncthreads();
        if (t == 0) *ready = blockIdx.x + 1;)";
    EXPECT_THAT(kinds(trace(GetParam(), chain, {8})), IsEmpty());
}

TEST_P(Order, AnAtomicOfBlockScopeHoldsOnlyWithinItsBlock) {
    expect_pair(GetParam(), "race", "atomicAdd_block(flag, 1);",
                "atomicAdd_block(flag + blockIdx.x, 1); atomicAdd(flag + blockIdx.x, 1);");
    EXPECT_THAT(kinds(trace(GetParam(), "if (i < 64) atomicAdd(flag, 1); else atomicAdd_block(flag, 1);")),
                ElementsAre("race"));
}

TEST_P(Order, AnyNumberOfConstantsAreToldApart) {
    std::string flags;
    for (int word = 0; word < 30; ++word)
        flags += "((volatile int*)a)[" + std::to_string(word) + "] = " + std::to_string(100 + word) + "; ";
    EXPECT_THAT(kinds(trace(GetParam(), flags)), ElementsAre("possible-race"));
    for (const char* other : {"101", "105", "125"})
        EXPECT_THAT(kinds(trace(GetParam(), flags + "if (i == 70) ((volatile int*)a)[0] = " + other + ';')),
                    ElementsAre("race"))
            << other;
}

TEST_P(Order, UnsetSharedMemoryIsNoticedInEveryBlock) {
    expect_pair(GetParam(), "uninitialized", "if (i < 100) s[t] = t; __syncthreads(); a[i] = s[63 - t];",
                "s[t] = i < 100 ? t : 0; __syncthreads(); a[i] = s[63 - t];");
    const std::string count = "__syncthreads(); atomicAdd(&s[t / 2], 1); __syncthreads(); a[i] = s[t / 2];";
    expect_pair(GetParam(), "uninitialized", count, "s[t] = 0; " + count);
}

TEST_P(Order, OneHoleInATileIsNoticedAfterBlocksThatFilledIt) {
    for (const std::uint32_t hole : {0U, 31U, 63U}) {
        const std::string store = "if (i != 3900 * 64 + " + std::to_string(hole) + ") s[t] = t;";
        const Outcome outcome = trace(GetParam(), store + "__syncthreads(); a[i] = s[63 - t];", {4000});
        ASSERT_THAT(kinds(outcome), ElementsAre("uninitialized")) << hole;
        EXPECT_EQ(outcome.findings[0].example().thread, 3900 * 64 + 63 - hole);
    }
}

TEST_P(Order, BarrierMustBeReachedByAll) {
    const Outcome outcome = trace(GetParam(), "if (i >= 100) return;\n__syncthreads(); a[i] = t;");
    ASSERT_THAT(kinds(outcome), ElementsAre("divergent-barrier"));
    const auto& split = std::get<DivergentBarrier>(outcome.findings[0].detail);
    EXPECT_EQ(std::tuple(split.threads, split.absent, split.where.line), std::tuple(36U, std::optional(100U), 4));
    EXPECT_NE(outcome.untimed, std::nullopt);
    expect_pair(GetParam(), "divergent-barrier",
                "if (t < 32) { a[i] = 1; __syncthreads(); a[i] += t; }\nelse { __syncthreads(); atomicAdd(flag, 1); }",
                "if (i < 64) { a[i] = 1; __syncthreads(); a[i] += t; }\nelse { __syncthreads(); atomicAdd(flag, 1); }");
    EXPECT_THAT(kinds(trace(GetParam(), "if (i >= 64) return; __syncthreads(); if (t > 5) return; a[i] = t;")),
                IsEmpty());
}

TEST_P(Order, PartialWarpWaitsAtEveryBarrier) {
    // Lanes that read one word contend for its shadow, and so fall out of step on the card.
    const Outcome outcome = trace(GetParam(), R"(int sum = 0;
        s[t] = t; __syncthreads(); sum += s[t / 16]; __syncthreads();
        s[t] = 100 * t; __syncthreads(); sum += s[3 + t / 16];
        sum += __shfl_xor_sync(~0U, sum, 1); __syncthreads(); s[t] = sum; a[i] = sum;)",
                                  {1}, {40});
    const std::vector<int> sums = result<int>(outcome, "a");
    for (int t = 0; t < 40; ++t) EXPECT_EQ(sums[t], 2 * (t / 16 + 100 * (3 + t / 16))) << t;
}

TEST_P(Order, BlocksTakeOverEachOthersStateUnharmed) {
    const std::string swap = "s[t] = i; __syncthreads(); a[i] = s[t ^ 1];";
    EXPECT_THAT(kinds(trace(GetParam(), swap, {70'000}, {8})), IsEmpty());
    const Outcome outcome = trace(GetParam(), "if (i != 500001) " + swap, {70'000}, {8});
    ASSERT_THAT(kinds(outcome), ElementsAre("uninitialized"));
    EXPECT_EQ(outcome.findings[0].example().thread, 500'000U);
}

// Words that are accessed in pieces are checked a part of the buffer at a time.
TEST_P(Order, RacesOnBytesOfWordsAreFoundInEveryPart) {
    for (const std::string piece : {"char", "short"}) {
        const std::string pieces = "auto p = (" + piece + "*)a; const int k = 4 / sizeof *p; ";
        const auto raced = [&](const std::string& guard) {
            const Outcome outcome = trace(GetParam(), pieces + "if (" + guard + ") p[i / 2 * 2 * k] = i;", {7}, {50});
            const Race& race = std::get<Race>(outcome.findings.at(0).detail);
            return std::tuple(race.elements, race.element, race.first.thread, race.second.value().thread);
        };
        EXPECT_EQ(raced("true"), std::tuple(175U, 0, 0U, 1U));
        EXPECT_EQ(raced("i >= 190"), std::tuple(80U, 190, 190U, 191U));
        EXPECT_EQ(raced("i >= 348"), std::tuple(1U, 348, 348U, 349U));
        EXPECT_THAT(kinds(trace(GetParam(), pieces + "p[i / 2 * 2 * k + i % 2] = i;", {7}, {50})), IsEmpty());
    }
}

// The card keeps shadows in global memory once they do not fit beside the array, and has fewer places than blocks.
TEST_P(Order, LargeSharedArraysAreCheckedAlike) {
    const auto large = [](const std::string& body) {
        return trace(GetParam(), "__shared__ int wide[3000];" + body, {4000}, {40});
    };
    const std::string read = "a[i] = wide[70 * (39 - t)];";
    const Outcome right = large("wide[70 * t] = i; __syncthreads(); " + read);
    EXPECT_THAT(kinds(right), IsEmpty());
    EXPECT_EQ(result<int>(right, "a")[159'960], 159'999);
    const Outcome unset = large("if (i != 150001) wide[70 * t] = i; __syncthreads(); " + read);
    ASSERT_THAT(kinds(unset), ElementsAre("uninitialized"));
    EXPECT_EQ(unset.findings[0].example().thread, 150'038U);
    EXPECT_THAT(kinds(large("wide[70 * t] = i; if (blockIdx.x != 3900) __syncthreads(); " + read)),
                ElementsAre("race"));
    EXPECT_THAT(kinds(large("wide[70 * t] = i; if (i == 150001) return; __syncthreads(); " + read)),
                ElementsAre("divergent-barrier"));
}

}  // namespace
}  // namespace gridlens::test
// NOLINTEND(bugprone-suspicious-missing-comma)
