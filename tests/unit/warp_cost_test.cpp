#include <gmock/gmock.h>

#include "gpu/device/own_code.h"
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
    const u32 lanes = seed % 5 < 2 ? together : (together & mix(seed + 1)) | 1;
    const u32 bytes = 1 << seed / 8 % 5, spans[] = {2, 40, 3000}, same_in_pairs = seed / 64 % 3;
    const Manner manner{bytes << 10 | (bytes == 4 && seed % 7 == 0 ? 8 << 16 : 0)};
    const auto space = static_cast<Space>(blockIdx.x % Spaces);
    u64 addresses[warp_lanes];
    for (u32 each = 0; each < warp_lanes; ++each)
        addresses[each] = bytes * (mix(seed + (each & ~same_in_pairs)) % spans[seed / 256 % 3]);
    Sectors sectors;
    const Counters expected = cost_of(space, addresses, lanes, manner, sectors);
    u32 expected_use = 0, use = 0;
    for (u32 index = 0; index < sectors.pieces.count; ++index) {
        u32 first = 0;
        while (!(lanes >> first & 1) || addresses[first] / sector_bytes != sectors.pieces.numbers[index]) ++first;
        if (first == lane) expected_use = count_ones(sectors.used[index]);
    }
    const Counters found = together >> lane & 1
        ? WarpRequest(together, lanes, lane, addresses[lane], manner).cost(space, use) : expected;
    agrees[blockIdx.x * 32 + lane] = use == expected_use && found.requests == 1 && found.lanes == expected.lanes &&
        found.transfers == expected.transfers && found.fewest_transfers == expected.fewest_transfers &&
        found.used_bytes == expected.used_bytes;
})";

TEST(WarpCost, IsThatOfTheListOfAddresses) {
    files::LaunchRequest asked = request(comparison, {{2000}, {32}, {"agrees=64000"}});
    asked.source.headers = device::own_sources();
    Runner& cpu = runner(EngineKind::Cpu);
    const Outcome outcome = cpu.run(files::build_scenario(cpu, asked));
    EXPECT_THAT(kinds(outcome), testing::IsEmpty());
    EXPECT_EQ(std::ranges::count(result<int>(outcome, "agrees"), 1), 64000);
}

}  // namespace
}  // namespace gridlens::test
