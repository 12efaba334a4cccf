#include <algorithm>

#include "tests/property/random_kernel.h"

// The oracle compares every access to a byte with every other, by the definition of a race and nothing else.
namespace gridlens::test {
namespace {

bool are_ordered(const PlannedAccess& one, const PlannedAccess& other) {
    if (one.block != other.block) return false;
    if (one.thread == other.thread || one.barriers != other.barriers) return true;
    if (one.thread / 32 == other.thread / 32 && one.warp_syncs != other.warp_syncs) return true;
    return one.thread / 16 == other.thread / 16 && one.half_warp_syncs != other.half_warp_syncs;
}

bool is_idiom(const PlannedAccess& one, const PlannedAccess& other) {
    if (one.writes != other.writes) return (one.is_atomic || other.is_atomic) && one.memory != "s";
    return one.constant && one.constant == other.constant && (one.constant == 0 || one.bytes == other.bytes);
}

/// `race s 12`: a kind, where, and for races on how many elements.
std::set<std::string> oracle(const RandomKernel& kernel) {
    std::map<std::tuple<std::string, std::uint32_t, std::uint32_t>, std::vector<const PlannedAccess*>> by_byte;
    for (const PlannedAccess& access : kernel.accesses)
        for (std::uint32_t byte = access.offset; byte < access.offset + access.bytes; ++byte)
            by_byte[{access.memory, access.memory == "s" ? access.block : 0, byte}].push_back(&access);
    std::map<std::string, std::set<std::uint32_t>> raced, benign;
    bool reads_unset = false;
    const auto moment = [](const PlannedAccess* access) {
        return std::tuple(access->barriers, access->warp_syncs + access->half_warp_syncs, access);
    };
    for (const auto& [place, accesses] : by_byte) {
        const auto& [memory, block, byte] = place;
        for (const PlannedAccess* one : accesses)
            for (const PlannedAccess* other : accesses)
                if (one->writes && !(one->is_atomic && other->is_atomic) && !are_ordered(*one, *other))
                    (is_idiom(*one, *other) ? benign : raced)[memory].insert(byte / 4);
        const PlannedAccess* first = std::ranges::min(accesses, {}, moment);
        reads_unset |= memory == "s" && (!first->writes || first->is_atomic);
    }
    std::set<std::string> findings;
    for (const auto& [memory, elements] : raced)
        findings.insert("race " + memory + ' ' + std::to_string(elements.size()));
    for (const auto& [memory, elements] : benign)
        if (!raced.contains(memory)) findings.insert("possible-race " + memory + ' ' + std::to_string(elements.size()));
    if (reads_unset && !raced.contains("s") && !benign.contains("s")) findings.insert("uninitialized");
    if (kernel.strays) findings.insert("out-of-bounds");
    if (kernel.splits_barrier) findings.insert("divergent-barrier");
    return findings;
}

std::set<std::string> found_in(const Outcome& outcome) {
    std::set<std::string> findings;
    for (const Finding& finding : outcome.findings) {
        std::string text(name_of(finding.kind()));
        if (const auto* race = std::get_if<Race>(&finding.detail)) {
            text += ' ' + race->name + ' ' + std::to_string(race->elements);
            EXPECT_TRUE(race->second) << text << " has no pair";
        }
        if (finding.kind() != FindingKind::Gap) findings.insert(text);
    }
    return findings;
}

using RaceOracle = testing::TestWithParam<std::uint32_t>;
INSTANTIATE_TEST_SUITE_P(Seeds, RaceOracle, testing::Values(0U, 150U));

TEST_P(RaceOracle, AgreesOnRandomKernels) {
    int racy = 0;
    int quiet = 0;
    for (std::uint32_t seed = GetParam(); seed < GetParam() + 150; ++seed) {
        const RandomKernel kernel = make_random_kernel(seed);
        SCOPED_TRACE("seed " + std::to_string(seed) + '\n' + kernel.source);
        const std::set<std::string> expected = oracle(kernel);
        ASSERT_EQ(found_in(run(EngineKind::Cpu, kernel.source, kernel.call, {BuildChoice::Debug})), expected);
        racy += std::ranges::any_of(expected, [](const std::string& text) { return text.starts_with("race"); }) ? 1 : 0;
        if (!expected.empty()) continue;
        // The optimiser may remove a race, but must not make us see one.
        ++quiet;
        ASSERT_EQ(found_in(run(EngineKind::Cpu, kernel.source, kernel.call)), expected);
    }
    EXPECT_GT(racy, 30);
    EXPECT_GT(quiet, 30);
}

}  // namespace
}  // namespace gridlens::test
