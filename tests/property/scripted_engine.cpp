#include "tests/property/scripted_engine.h"

#include "gpu/emulator/core_state.h"
#include "gpu/emulator/request.h"
#include "gpu/rules/barriers.h"
#include "gpu/rules/quick_access.h"

namespace gridlens::test {
namespace {

using emulator::for_each_lane;
using emulator::Mask;

constexpr std::uint32_t local_bytes = 256;

struct SitedAccess {
    rules::AccessInfo info;
    std::uint32_t site;
};

std::vector<SitedAccess> accesses_of(const KernelFunction& function) {
    std::vector<SitedAccess> all;
    for (std::size_t at = 0; at < function.accesses.size(); ++at)
        for (const MemoryAccess& access : function.accesses[at])
            all.push_back({access.info, static_cast<std::uint32_t>(function.code.body[at].location)});
    return all;
}

rules::u8* check_as_on_card(const rules::TraceSetup& setup, rules::ThreadState& thread, const rules::StackFrame& frame,
                            rules::u64 address, SitedAccess access) {
    const auto check_for_races = [&](rules::u32 region, rules::i64 offset, rules::u64 real) {
        rules::check_races(setup, thread, region, offset, access.info, access.site);
        return real;
    };
    const auto plain_rule = [&] {
        return reinterpret_cast<rules::u64>(
            rules::check_access(setup, thread, frame, address, access.info, access.site));
    };
    return std::bit_cast<rules::u8*>(
        rules::check_access_quickly(setup, thread, frame, address, access.info, check_for_races, plain_rule));
}

void sync_lanes(emulator::WarpContext& warp, Mask members) {
    rules::WarpClock latest{};
    for_each_lane(members, [&](std::uint32_t lane) {
        latest.clock = std::max(latest.clock, warp.threads[lane].time.clock);
        latest.partners |= warp.threads[lane].time.partners;
    });
    for_each_lane(members, [&](std::uint32_t lane) {
        rules::sync_warp(*warp.setup, warp.threads[lane], members, latest.clock, latest.partners);
    });
}

/// Each lane's real address, or null if it is skipped.
emulator::PerLane<rules::u8*> check_request(AccessRule rule, emulator::WarpContext& warp, Mask lanes,
                                            emulator::PerLane<rules::u64>& addresses, SitedAccess access) {
    emulator::PerLane<rules::u8*> real{};
    Mask served = 0;
    if (rule == AccessRule::ByWarp) {
        warp.banks[static_cast<int>(emulator::RegisterBank::Frame)] = reinterpret_cast<std::byte*>(addresses.data());
        emulator::LaneAddresses targets;
        served = emulator::make_request({.site = access.site, .index = access.info.bits}, warp, lanes, targets);
        for_each_lane(served, [&](std::uint32_t lane) {
            // A load takes the addresses of such a half from its first lane.
            const std::uint32_t in_half = lane % (warp_size / 2);
            real[lane] = (targets.halves_in_a_row >> lane & 1) != 0
                             ? targets[lane - in_half] + std::size_t{in_half} * access.info.bytes()
                         : (targets.halves_at_one_address >> lane & 1) != 0 ? targets[lane - in_half]
                                                                            : targets[lane];
        });
        return real;
    }
    for_each_lane(lanes, [&](std::uint32_t lane) {
        real[lane] = rule == AccessRule::Plain
                         ? rules::check_access(*warp.setup, warp.threads[lane], *warp.frame, addresses[lane],
                                               access.info, access.site)
                         : check_as_on_card(*warp.setup, warp.threads[lane], *warp.frame, addresses[lane], access);
        if (real[lane] != nullptr) served |= 1U << lane;
    });
    if (warp.setup->counters != nullptr)
        rules::count_request(*warp.setup, addresses.data(), served, access.info, access.site);
    return real;
}

}  // namespace

void ScriptedEngine::execute(const Execution& execution, const std::stop_token& /*stop*/) {
    // As on either engine, a block finds the shadows that the one before has left.
    std::vector<rules::u64> state(execution.setup.block_state_bytes / sizeof(rules::u64));
    for (std::uint32_t block = 0; block < execution.launch.grid.count(); ++block) run_block(execution, block, state);
}

void ScriptedEngine::run_block(const Execution& execution, std::uint32_t block, std::span<rules::u64> state) {
    const rules::TraceSetup& setup = execution.setup;
    std::vector<rules::u8> shared(execution.kernel->static_shared_bytes);
    std::vector<rules::u8> locals(std::size_t{warp_size} * local_bytes);
    const rules::StackFrame frame{nullptr, locals.data(), local_bytes, local_bytes, 0, 0, 0};
    emulator::CoreState core;
    core.streaks.owner_runs = execution.owner_runs;
    core.lazy_copies = execution.lazy_copies;
    std::vector<emulator::WarpContext> warps(execution.launch.warps_per_block(),
                                             {.setup = &setup, .frame = &frame, .core = &core});
    const auto for_each_thread = [&](const auto& visit) {
        for (std::uint32_t thread = 0; thread < warps.size() * warp_size; ++thread)
            visit(warps[thread / warp_size].threads[thread % warp_size], thread);
    };
    for_each_thread([&](rules::ThreadState& thread, std::uint32_t number) {
        rules::begin_thread(thread, block * setup.block_threads, number, number % warp_size, shared.data(),
                            state.empty() ? nullptr : reinterpret_cast<rules::BlockState*>(state.data()));
    });

    const std::vector<SitedAccess> accesses = accesses_of(execution.kernel->functions.front());
    for (const ScriptedRequest& request : script_) {
        if (request.follows_barrier) {
            for_each_thread([](rules::ThreadState& thread, std::uint32_t) { rules::arrive_at_barrier(thread, 1); });
            core.deferred_reads.forget();
        }
        const std::uint32_t warp = request.warp % warps.size();
        const Mask lanes = request.lanes & emulator::lanes_where([&](std::uint32_t lane) {
                               return warp * warp_size + lane < setup.block_threads;
                           });
        if (lanes == 0) continue;
        if (execution.kernel->syncs_warps) sync_lanes(warps[warp], request.synced_lanes);
        const SitedAccess access = accesses[request.access % accesses.size()];
        const std::size_t region = request.region % setup.region_count;
        const rules::u64 base = region == rules::local_region ? rules::frame_address(0) : setup.regions[region].base;
        emulator::PerLane<rules::u64> addresses{};
        for (std::uint32_t lane = 0; lane < warp_size; ++lane)
            addresses[lane] =
                base + (request.misaligned_lanes >> lane & 1) +
                (request.steps[lane] + std::int64_t{request.steps_per_block} * block) * access.info.bytes();
        for (rules::u8* real : check_request(rule_, warps[warp], lanes, addresses, access)) {
            bytes_seen_.push_back(real == nullptr ? -1 : *real);
            if (real != nullptr && (loads_write_ || access.info.access() != rules::Load))
                *real = static_cast<rules::u8>(bytes_seen_.size() % 251);
        }
    }
    core.streaks.finish_all(setup);
}

}  // namespace gridlens::test
