#include "gpu/replay/warp_requests.h"

#include "gpu/compile/compiled_kernel.h"
#include "gpu/emulator/observer.h"
#include "gpu/trace/traffic_rules.h"

namespace gridlens::replay {
namespace {

class RequestWatcher : public emulator::Observer {
public:
    RequestWatcher(const Outcome& outcome, WarpRequests& found) : kernel_(*outcome.kernel->optimised), found_(found) {
        regions_ = {{"", MemoryKind::Nowhere}, {"", MemoryKind::Local}};
        regions_.insert(regions_.end(), kernel_.globals.begin(), kernel_.globals.end());
        for (const Buffer& buffer : outcome.arguments.buffers)
            regions_.push_back({.name = buffer.name, .memory = MemoryKind::Buffer, .type = buffer.type});
        regions_.insert(regions_.end(), kernel_.shared.begin(), kernel_.shared.end());
    }

    void before(const emulator::Moment& moment) override {
        if (moment.manner().bits == 0 || !found_.threads.contains(moment.thread(rules::first_one(moment.lanes)).number))
            return;
        std::array<rules::u64, warp_size> addresses{};
        std::array<emulator::Mask, rules::Spaces> lanes{};
        emulator::for_each_lane(moment.lanes, [&](std::uint32_t lane) {
            if (!moment.passes_guard(lane) || !moment.is_served(lane)) return;
            addresses[lane] = moment.address(lane);
            lanes[space_of(regions_[moment.target(lane).first].memory)] |= 1U << lane;
        });
        for (const emulator::Mask of_space : lanes)
            if (of_space != 0) add(moment, addresses.data(), of_space);
    }

private:
    void add(const emulator::Moment& moment, const rules::u64* addresses, emulator::Mask lanes) {
        ++found_.all_requests;
        if (++seen_[moment.site()] > WarpRequests::most_per_line) return;
        const KernelVariable& region = regions_[moment.target(rules::first_one(lanes)).first];
        const rules::Manner manner = moment.manner();
        rules::Sectors sectors;
        WarpRequest& request = found_.requests.emplace_back();
        request.manner = manner;
        request.access = {kernel_.sites[moment.site()],
                          region.memory,
                          region.name,
                          static_cast<rules::Access>(manner.access()),
                          {rules::cost_of(space_of(region.memory), addresses, lanes, manner, sectors)}};
        emulator::for_each_lane(lanes, [&](std::uint32_t lane) {
            const auto [index, offset] = moment.target(lane);
            const std::int64_t size = index == rules::local_region ? manner.bytes() : regions_[index].type.bytes;
            request.lanes[lane] = {addresses[lane], offset / size, offset};
        });
    }

    const Kernel& kernel_;
    WarpRequests& found_;
    std::vector<KernelVariable> regions_;
    std::map<std::uint32_t, std::uint64_t> seen_;  ///< By site.
};

}  // namespace

WarpRequests find_warp_requests(const Outcome& outcome, ThreadNumber thread, const TraceOptions& options,
                                const std::stop_token& stop) {
    const Launch& launch = outcome.scenario.launch;
    WarpRequests found{launch.warp_around(thread), {}};
    if (find_broken_limit(launch, outcome.kernel->optimised->limits())) return found;
    RequestWatcher watcher(outcome, found);
    emulator::replay(outcome.kernel->optimised, launch, outcome.arguments,
                     {static_cast<std::uint32_t>(thread / launch.block.count())}, watcher, options, stop);
    return found;
}

}  // namespace gridlens::replay
