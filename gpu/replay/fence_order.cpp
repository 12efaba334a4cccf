#include "gpu/replay/fence_order.h"

#include <algorithm>
#include <utility>

namespace gridlens::replay {

FenceOrder::Block& FenceOrder::block_of(const Point& point) {
    Block& block = blocks_[point.thread / block_threads_];
    if (point.barriers > block.barriers) {
        block.barriers = point.barriers;
        learn(block.known, std::exchange(block.known_at_next_barrier, {}));
        block.known_to_warps.clear();
        block.known_to_threads.clear();
    }
    return block;
}

std::array<const FenceOrder::Knowledge*, 3> FenceOrder::known_to(const Point& point) {
    static const Knowledge nothing;
    const Block& block = block_of(point);
    const auto warp = block.known_to_warps.find(warp_of(point));
    const auto thread = block.known_to_threads.find(point.thread);
    return {thread != block.known_to_threads.end() ? &thread->second : &nothing,
            warp != block.known_to_warps.end() ? &warp->second : &nothing, &block.known};
}

void FenceOrder::learn(Knowledge& into, const Knowledge& more) {
    work_ += more.size();
    for (const auto& [flag, count] : more) into[flag] = std::max(into[flag], count);
}

void FenceOrder::fence(const Point& point, bool is_block_scoped) {
    Block& block = block_of(point);
    block.fences[point.thread].push_back({point, is_block_scoped});
    block.first_fences.try_emplace({point.barriers, is_block_scoped}, point);
}

bool FenceOrder::has_fence_before(const Point& point) {
    return has_fence_between({point.thread}, point, false) ||
           (!block_of(point).first_fences.empty() &&
            block_of(point).first_fences.begin()->first.first < point.barriers);
}

bool FenceOrder::release(Flag& flag, const Point& point) {
    const std::uint32_t number = flag.count++;
    if (block_of(point).fences.empty()) return false;
    flag.releases[point.thread / block_threads_].push_back({point, number});
    if (!has_fence_before(point)) return false;
    for (const Knowledge* known : known_to(point)) learn(flag.inherited, *known);
    return true;
}

void FenceOrder::acquire(Flag& flag, const Point& point) {
    flag.is_awaited = true;
    Block& block = block_of(point);
    Knowledge& own = block.known_to_threads[point.thread];
    if (own[&flag] == flag.count) return;
    for (Knowledge* known : {&own, &block.known_at_next_barrier}) {
        learn(*known, flag.inherited);
        (*known)[&flag] = flag.count;
    }
}

void FenceOrder::sync_warp(const Point& point) {
    Block& block = block_of(point);
    if (const auto own = block.known_to_threads.extract(point.thread))
        learn(block.known_to_warps[warp_of(point)], own.mapped());
}

bool FenceOrder::precedes(const Point& earlier, const Point& later) const {
    if (earlier.thread == later.thread) return earlier.sequence <= later.sequence;
    if (earlier.barriers != later.barriers) return earlier.barriers < later.barriers;
    return warp_of(earlier) == warp_of(later) &&
           later.time.follows(earlier.thread % block_threads_ % 32, earlier.time.clock);
}

bool FenceOrder::has_fence_between(const Point& access, const Point& release, bool needs_device_scope) {
    const Block& block = blocks_[access.thread / block_threads_];
    // The fence can be the accessing thread's or the releasing thread's. It can also be any other thread's, if barriers
    // separate it from both the access and the release.
    for (const std::uint32_t thread : {access.thread, release.thread}) {
        const auto own = block.fences.find(thread);
        if (own == block.fences.end()) continue;
        const auto sequence = [](const Fence& each) { return each.point.sequence; };
        for (auto next = std::ranges::lower_bound(own->second, access.sequence, {}, sequence);
             next != own->second.end() && next->point.sequence <= release.sequence; ++next, ++work_)
            if (!(needs_device_scope && next->is_block_scoped) && precedes(access, next->point) &&
                precedes(next->point, release))
                return true;
    }
    for (auto next = block.first_fences.lower_bound({access.barriers + 1, false});
         next != block.first_fences.end() && next->first.first < release.barriers; ++next, ++work_)
        if (!(needs_device_scope && next->first.second)) return true;
    return false;
}

bool FenceOrder::orders(const Point& earlier, const Point& later) {
    const std::uint32_t block = earlier.thread / block_threads_;
    const bool crosses_blocks = block != later.thread / block_threads_;
    for (const Knowledge* known : known_to(later)) {
        for (const auto& [flag, count] : *known) {
            ++work_;
            const auto releases = flag->releases.find(block);
            if (releases == flag->releases.end()) continue;
            const auto sequence = [](const Release& each) { return each.point.sequence; };
            for (auto next = std::ranges::lower_bound(releases->second, earlier.sequence, {}, sequence);
                 next != releases->second.end() && next->number < count; ++next, ++work_)
                if (has_fence_between(earlier, next->point, crosses_blocks)) return true;
        }
    }
    return false;
}

bool FenceOrder::has_seen(const Flag& flag, std::uint32_t release, const Point& point) {
    return std::ranges::any_of(
        known_to(point), [&](const Knowledge* known) { return known->contains(&flag) && known->at(&flag) > release; });
}

}  // namespace gridlens::replay
