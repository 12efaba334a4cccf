#include <gmock/gmock.h>

#include <QScopeGuard>
#include <algorithm>

#include "gpu/replay/warp_requests.h"
#include "gpu/run/profile.h"
#include "tests/support/engines.h"
#include "ui/files/source_file.h"

namespace gridlens::test {
namespace {

using testing::ElementsAre;

Profile profile_of(const Outcome& outcome, BuildTarget target = {}) {
    Runner& engine = runner(outcome.engine);
    if (target == BuildTarget{}) return profile_launch(engine, outcome);
    engine.target().set(target);
    const QScopeGuard restore([&] { engine.target().set({}); });
    return profile_launch(engine, engine.run(outcome.scenario));
}

std::vector<std::string> hints_of(const Outcome& outcome, BuildTarget target = {}) {
    const std::vector<Hint> hints = profile_of(outcome, target).hints;
    std::vector<std::string> names(hints.size());
    std::ranges::transform(hints, names.begin(), [](const Hint& hint) {
        return std::string(name_of(hint.kind)) + ' ' + std::to_string(hint.count);
    });
    return names;
}

ON_BOTH_ENGINES(Traffics);

TEST_P(Traffics, SectorsAreNsightComputes) {
    // Load and store requests, then their sectors, as l1tex__t_{requests,sectors}_pipe_lsu_mem_global_op_{ld,st} gave
    // them.
    const std::map<std::string, std::array<std::uint64_t, 4>> counted{{"shifted", {2099, 2099, 9598, 7499}},
                                                                      {"every_third", {2099, 2099, 22496, 14998}},
                                                                      {"backwards", {4198, 2099, 9598, 9597}},
                                                                      {"fields", {6297, 2099, 67490, 7499}},
                                                                      {"wide", {2099, 2099, 29995, 14998}},
                                                                      {"single_bytes", {2099, 2099, 10948, 3449}},
                                                                      {"scattered", {2099, 2099, 59990, 7499}},
                                                                      {"two_ways", {6297, 4198, 32095, 17097}},
                                                                      {"early_break", {17957, 2099, 59409, 7499}},
                                                                      {"halo", {2700, 2099, 10200, 7499}},
                                                                      {"many_registers", {125940, 2099, 559074, 7499}},
                                                                      {"much_shared", {94500, 2099, 337500, 7499}}};
    Runner& engine = runner(GetParam());
    for (const auto& [name, expected] : counted) {
        const files::LaunchRequest wanted{files::read_source(":/cases/patterns.cu"),
                                          name,
                                          {Dim3{300}, Dim3{200}},
                                          {"in=1048576", "out=1048576", "n=59990"}};
        const auto traffic = profile_of(engine.run(guess_scenario(engine, files::as_draft(wanted)))).traffic;
        const Cost loads = traffic->total(rules::GlobalSpace, rules::Load);
        const Cost stores = traffic->total(rules::GlobalSpace, rules::Store);
        EXPECT_THAT(expected, ElementsAre(loads.requests, stores.requests, loads.transfers, stores.transfers)) << name;
    }
}

TEST_P(Traffics, WavefrontsFollowTheBankRule) {
    const auto wavefronts = [](const std::string& type, const std::string& index) {
        const Outcome outcome =
            launch("__global__ void k(" + type + "* out) { __shared__ " + type +
                       " s[1100]; int t = threadIdx.x;"
                       "for (int i = t; i < 1100; i += 32) s[i] = out[t]; __syncwarp(); out[t] = s[" +
                       index + "]; }",
                   {{1}, {32}, {"out=32"}});
        return profile_of(outcome).traffic->total(rules::SharedSpace, rules::Load).transfers;
    };
    EXPECT_EQ(wavefronts("float", "31 - t"), 1U);
    EXPECT_EQ(wavefronts("float", "7"), 1U) << "one word goes to all at once";
    EXPECT_EQ(wavefronts("float", "2 * t"), 2U);
    EXPECT_EQ(wavefronts("float", "32 * t"), 32U);
    EXPECT_EQ(wavefronts("float", "33 * t"), 1U);
    EXPECT_EQ(wavefronts("char", "31 - t"), 1U) << "bytes of one word do not conflict";
    EXPECT_EQ(wavefronts("double", "31 - t"), 2U);
    EXPECT_EQ(wavefronts("double", "t / 2"), 1U);
    EXPECT_EQ(wavefronts("double", "2 * t"), 4U);
    EXPECT_EQ(wavefronts("float4", "31 - t"), 4U);
}

TEST_P(Traffics, SkippedAccessesAndAtomicsStandApart) {
    const Outcome outcome = launch("__global__ void k(int* out, int* sum) { out[threadIdx.x] = 1; atomicAdd(sum, 1); }",
                                   {{1}, {96}, {"out=40", "sum=1"}});
    const Profile profile = profile_of(outcome);
    const Cost stores = profile.traffic->total(rules::GlobalSpace, rules::Store);
    EXPECT_THAT((std::array{stores.requests, stores.lanes, stores.transfers}), ElementsAre(2, 40, 5));
    EXPECT_EQ(profile.traffic->total(rules::GlobalSpace, rules::Load).requests, 0U);
    EXPECT_EQ(profile.traffic->total(rules::GlobalSpace, rules::Atomic).requests, 3U);
    EXPECT_TRUE(profile.hints.empty());
}

TEST_P(Traffics, EachLineHasItsLanesAndEachSectorItsWaste) {
    const Outcome outcome = launch(R"(__constant__ int table[4] = {1, 2, 3, 4};
__global__ void k(const int* in, int* out, int* all) {
    int value = all[threadIdx.x] = in[2 * threadIdx.x] + table[threadIdx.x % 4];
    if (threadIdx.x % 4 == 0)
        out[threadIdx.x / 4] = value;
})",
                                   {{1}, {64}, {"in=136", "out=16", "all=64"}});
    const auto traffic = profile_of(outcome).traffic;
    std::map<int, double> lanes;
    for (const LineActivity& line : traffic->lines) lanes[line.where.line] = line.active_lanes();
    EXPECT_EQ(lanes[4], 32);
    EXPECT_EQ(lanes[5], 8);
    EXPECT_EQ(traffic->wasted_bytes(0, Direction::Reads, {0, 1}).front(), 16);
    EXPECT_EQ(traffic->wasted_bytes(0, Direction::Reads, {16, 1}).front(), std::nullopt);
    EXPECT_EQ(traffic->wasted_bytes(1, Direction::Writes, {1, 1}).front(), 0);
    EXPECT_EQ(traffic->total(rules::ConstantSpace).transfers, 8U);
}

TEST_P(Traffics, AGenericPointerMakesARequestInEachSpace) {
    const Outcome outcome = launch(R"(__device__ __noinline__ void put(int* place) { *place = 1; }
__global__ void k(int* out) {
    __shared__ int s[32];
    put(threadIdx.x < 8 ? out + threadIdx.x : s + threadIdx.x);
})",
                                   {{1}, {32}, {"out=8"}});
    const auto traffic = profile_of(outcome).traffic;
    EXPECT_EQ(traffic->total(rules::GlobalSpace).lanes, 8U);
    EXPECT_EQ(traffic->total(rules::SharedSpace).lanes, 24U);
}

TEST_P(Traffics, NoneIsGivenForTheOtherBuildOrAStoppedLaunch) {
    const std::string source =
        "__global__ void k(int* out, int n) { for (int i = 0; i < n; ++i) out[threadIdx.x] += out[threadIdx.x] % 7; }";
    const Call call{{1}, {32}, {"out=32", "n=4000"}};
    EXPECT_NE(profile_of(launch(source, call)).traffic, nullptr);
    EXPECT_EQ(profile_of(launch(source, call, {BuildChoice::Debug})).traffic, nullptr);
    EXPECT_EQ(profile_of(launch(source, call, {BuildChoice::Optimised, {.max_steps = 10}})).traffic, nullptr);
}

TEST_P(Traffics, HintsNameWhatIsSlowAndNothingElse) {
    const auto copy = [](const std::string& index, Dim3 grid, Dim3 block) {
        return hints_of(
            launch("__global__ void k(const float* in, float* out) { int i = blockIdx.x * blockDim.x + threadIdx.x; if "
                   "(i < 256) out[i] = in[" +
                       index + "]; }",
                   {grid, block, {"in=1024", "out=256"}}));
    };
    EXPECT_THAT(copy("i", {2}, {128}), ElementsAre());
    EXPECT_THAT(copy("i + 1", {2}, {128}), ElementsAre()) << "a run that starts inside a sector is still coalesced";
    EXPECT_THAT(copy("0", {2}, {128}), ElementsAre());
    EXPECT_THAT(copy("2 * i", {2}, {128}), ElementsAre("uncoalesced 64"));
    EXPECT_THAT(copy("i", {7}, {40}), ElementsAre("partial-warp 24"));
    EXPECT_THAT(copy("i", {9}, {96}), ElementsAre("idle-blocks 6"));
    EXPECT_THAT(copy("4 * i + 9", {9}, {40}), ElementsAre()) << "an error comes first";
    EXPECT_THAT(hints_of(launch("__global__ void k(int* out) { __shared__ int s[256]; int t = threadIdx.x; s[8 * t] = "
                                "t; __syncthreads(); out[t] = s[0]; }",
                                {{1}, {32}, {"out=32"}})),
                ElementsAre("bank-conflict 8"));
}

TEST_P(Traffics, ACapCausesASpill) {
    Runner& engine = runner(GetParam());
    const Outcome outcome =
        engine.run(guess_scenario(engine, files::as_draft({files::read_source(":/cases/patterns.cu"),
                                                           "many_registers",
                                                           {Dim3{1}, Dim3{1024}},
                                                           {"in=1048576", "out=1024", "n=1024"}})));
    const Profile free = profile_of(outcome, {80});
    const Profile capped = profile_of(outcome, {80, 32});
    EXPECT_GT(free.resources->registers, 64U);
    EXPECT_EQ(free.resources->spill_store_bytes, 0U);
    EXPECT_EQ(capped.resources->registers, 32U);
    EXPECT_GT(capped.resources->stack_bytes, 100U);
    EXPECT_EQ(capped.hints.back().kind, HintKind::Spill);
    EXPECT_EQ(capped.occupancy->blocks, 2U);
    EXPECT_FALSE(free.occupancy) << "Without the cap, no SM has the registers for this block.";
    EXPECT_EQ(error_of([&] { profile_of(outcome, {11}); }).kind(), ErrorKind::UnknownArchitecture);
}

TEST(WarpRequests, AddUpToTheLaunchsTraffic) {
    const Outcome outcome = run(EngineKind::Cpu, R"(__global__ void k(const short* in, float* out) {
    __shared__ float s[100];
    int t = threadIdx.x;
    s[2 * t] = 0;
    for (int k = 0; k < t % 5; ++k) s[2 * t] += in[k * 60 + 3 * t];
    __syncthreads();
    out[blockIdx.x * 50 + t] = s[98 - 2 * t];
})",
                                {{2}, {50}, {"in=300", "out=90"}});
    std::array<Cost, rules::Spaces> sums{};
    for (const ThreadNumber thread : {0, 49, 50, 99})
        for (const replay::WarpRequest& request : replay::find_warp_requests(outcome, thread, {}).requests)
            sums[space_of(request.access.memory)] += request.access.cost;
    for (const rules::MemorySpace space : {rules::GlobalSpace, rules::SharedSpace})
        EXPECT_TRUE(sums[space] == outcome.trace->traffic->total(space));
    const replay::WarpRequest last = replay::find_warp_requests(outcome, 99, {}).requests.back();
    EXPECT_EQ(last.lanes[7]->element, 89);
    EXPECT_FALSE(last.lanes[8]) << "it is out of bounds";
}

}  // namespace
}  // namespace gridlens::test
