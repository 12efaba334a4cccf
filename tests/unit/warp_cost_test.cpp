#include <gmock/gmock.h>

#include "gpu/model/embedded_sources.h"
#include "tests/support/engines.h"
#include "ui/files/launch_request.h"

// The card's way to find a request's cost is device code. The CPU engine runs it here, so it is checked without a card.
namespace gridlens::test {
namespace {

constexpr const char* comparison = R"(
#include "gpu/device/warp_cost.cu"
using namespace gridlens::rules;

__device__ u32 mix(u32 x) { x = (x ^ x >> 16) * 0x45d9f3b; x = (x ^ x >> 16) * 0x45d9f3b; return x ^ x >> 16; }

__global__ void compare(int* agrees) {
    const u32 seed = mix(blockIdx.x + 1), lane = threadIdx.x;
    const u32 together = seed % 3 == 0 ? mix(seed) | 1 : ~0U;
    const u32 bytes = 1 << seed / 8 % 5, spans[] = {2, 40, 3000}, same_in_pairs = seed / 64 % 3;
    const AccessInfo info{bytes << 10 | (bytes == 4 && seed % 7 == 0 ? 8 << 16 : 0)};
    // All lanes go to one space, or some are skipped, or each goes its own way.
    const auto space_of = [&](u32 each) {
        const u32 own = mix(seed + 99 + each), usual = blockIdx.x % Spaces;
        return static_cast<MemorySpace>(seed % 5 < 2 ? usual : seed % 5 < 4 ? (own % 2 ? usual : Spaces) : own % (Spaces + 1));
    };
    const MemorySpace space = space_of(lane);
    u64 addresses[warp_lanes];
    u32 lanes = 0;
    for (u32 each = 0; each < warp_lanes; ++each) {
        addresses[each] = bytes * (mix(seed + (each & ~same_in_pairs)) % spans[seed / 256 % 3]);
        if (space_of(each) == space) lanes |= together & 1U << each;
    }
    int& result = agrees[blockIdx.x * 32 + lane];
    result = 1;
    if (!(together >> lane & 1)) return;
    const WarpCost found = WarpRequest(together, space, addresses[lane], info).cost();
    if (space == Spaces) {
        result = !found.leads && found.used_in_sector == 0;
        return;
    }
    Sectors sectors;
    const Counters expected = cost_of(space, addresses, lanes, info, sectors), &total = found.total;
    u32 expected_use = 0;
    for (u32 index = 0; index < sectors.pieces.count; ++index) {
        u32 first = 0;
        while (!(lanes >> first & 1) || addresses[first] / sector_bytes != sectors.pieces.numbers[index]) ++first;
        if (first == lane) expected_use = count_ones(sectors.used[index]);
    }
    result = found.used_in_sector == expected_use && found.leads == (first_one(lanes) == lane) &&
        total.requests == 1 && total.lanes == expected.lanes && total.transfers == expected.transfers &&
        total.fewest_transfers == expected.fewest_transfers && total.used_bytes == expected.used_bytes;
})";

std::ptrdiff_t agreeing_lanes(EngineKind engine, const std::string& prelude) {
    files::LaunchRequest asked = request(prelude + comparison, {{2000}, {32}, {"agrees=64000"}});
    asked.source.headers = embedded_sources();
    const Outcome outcome = runner(engine).run(guess_scenario(runner(engine), files::as_draft(asked)));
    EXPECT_THAT(kinds(outcome), testing::IsEmpty());
    return std::ranges::count(result<int>(outcome, "agrees"), 1);
}

ON_BOTH_ENGINES(WarpCost);

TEST_P(WarpCost, IsThatOfTheListOfAddresses) { EXPECT_EQ(agreeing_lanes(GetParam(), ""), 64000); }

TEST_P(WarpCost, IsTheSameOnCardsThatCannotMatchLanes) {
    EXPECT_EQ(agreeing_lanes(GetParam(), "#undef __CUDA_ARCH__\n#define __CUDA_ARCH__ 610\n"), 64000);
}

}  // namespace
}  // namespace gridlens::test
