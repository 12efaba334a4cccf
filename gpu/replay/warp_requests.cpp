#include "gpu/replay/warp_requests.h"

#include "gpu/emulator/observer.h"
#include "gpu/lower/compiled_kernel.h"
#include "gpu/rules/traffic.h"

namespace gridlens::replay {
namespace {

class RequestWatcher : public emulator::Observer {
public:
    RequestWatcher(const BoundLaunch& bound, WarpRequests& found)
        : kernel_(*bound.kernel->optimised), found_(found), regions_(bound.regions(kernel_)) {}

    void before(const emulator::ExecutionPoint& point) override {
        if (point.access_info().bits == 0 ||
            !found_.threads.contains(point.thread(rules::first_one(point.lanes)).number))
            return;
        std::array<rules::u64, warp_size> addresses{};
        std::array<emulator::Mask, rules::Spaces> lanes{};
        emulator::for_each_lane(point.lanes, [&](std::uint32_t lane) {
            if (!point.passes_guard(lane) || !point.is_allowed(lane)) return;
            addresses[lane] = point.address(lane);
            lanes[space_of(regions_[point.target(lane).first].memory)] |= 1U << lane;
        });
        for (const emulator::Mask of_space : lanes)
            if (of_space != 0) add(point, addresses.data(), of_space);
    }

private:
    void add(const emulator::ExecutionPoint& point, const rules::u64* addresses, emulator::Mask lanes) {
        ++found_.all_requests;
        if (++seen_[point.site()] > WarpRequests::most_per_line) return;
        const KernelVariable& region = regions_[point.target(rules::first_one(lanes)).first];
        const rules::AccessInfo access_info = point.access_info();
        rules::Sectors sectors;
        WarpRequest& request = found_.requests.emplace_back();
        request.access_info = access_info;
        request.access = {kernel_.sites[point.site()],
                          region.memory,
                          region.name,
                          static_cast<rules::Access>(access_info.access()),
                          {rules::cost_of(space_of(region.memory), addresses, lanes, access_info, sectors)}};
        emulator::for_each_lane(lanes, [&](std::uint32_t lane) {
            const auto [index, offset] = point.target(lane);
            const std::int64_t size = index == rules::local_region ? access_info.bytes() : regions_[index].type.bytes;
            request.lanes[lane] = {addresses[lane], offset / size, offset};
        });
    }

    const Kernel& kernel_;
    WarpRequests& found_;
    std::vector<KernelVariable> regions_;
    std::map<std::uint32_t, std::uint64_t> seen_;  ///< How many requests each source line has made.
};

}  // namespace

WarpRequests find_warp_requests(const BoundLaunch& bound, ThreadNumber thread, const TraceOptions& options,
                                const std::stop_token& stop) {
    const Launch& launch = bound.scenario.launch;
    WarpRequests found{launch.warp_around(thread), {}};
    if (find_broken_limit(launch, bound.kernel->optimised->limits())) return found;
    RequestWatcher watcher(bound, found);
    emulator::replay(bound.kernel->optimised, launch, bound.arguments,
                     {static_cast<std::uint32_t>(thread / launch.block.count())}, watcher, options, stop);
    return found;
}

}  // namespace gridlens::replay
