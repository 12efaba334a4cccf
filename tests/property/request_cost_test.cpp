#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <map>
#include <set>

#include "gpu/rules/traffic.h"

// The rules take short cuts, which plain sets of bytes and words do not.
namespace gridlens::test {
namespace {

void check_one_request() {
    const rules::u32 bytes = *rc::gen::element(1U, 2U, 4U, 8U, 16U);
    const rules::u32 lanes = *rc::gen::resize(100, rc::gen::arbitrary<rules::u32>()) | 1U << *rc::gen::inRange(0, 32);
    const int span = *rc::gen::element(2, 40, 3000);
    std::array<rules::u64, rules::warp_lanes> addresses{};
    std::set<rules::u64> used;
    std::set<rules::u64> sectors;
    std::map<rules::u64, std::set<rules::u64>> banks;
    for (rules::u32 lane = 0; lane < addresses.size(); ++lane) {
        addresses[lane] = rules::u64{bytes} * *rc::gen::resize(100, rc::gen::inRange(0, span));
        for (rules::u64 byte = addresses[lane]; byte < addresses[lane] + bytes && (lanes >> lane & 1) != 0; ++byte) {
            used.insert(byte);
            sectors.insert(byte / 32);
            banks[byte / 4 % 32].insert(byte / 4);
        }
    }
    rules::Sectors found;
    const rules::Counters global = rules::cost_of(rules::GlobalSpace, addresses.data(), lanes, {bytes << 10}, found);
    RC_ASSERT(global.transfers == sectors.size());
    RC_ASSERT(global.used_bytes == used.size());
    std::size_t deepest = 0;
    for (const auto& [bank, words] : banks) deepest = std::max(deepest, words.size());
    const rules::u64 wavefronts = rules::cost_in_banks(addresses.data(), lanes, bytes).transfers;
    // A wide request is served in parts, which can only add wavefronts.
    RC_ASSERT(wavefronts >= deepest);
    RC_ASSERT(wavefronts <= (bytes <= 4 ? deepest : rules::count_ones(lanes)));
}

TEST(RequestCost, IsThatOfItsBytesAndWords) { EXPECT_TRUE(rc::check(check_one_request)); }

}  // namespace
}  // namespace gridlens::test
