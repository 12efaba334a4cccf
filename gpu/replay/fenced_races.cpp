#include "gpu/replay/fenced_races.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "gpu/emulator/observer.h"
#include "gpu/model/error.h"
#include "gpu/ptx/loops.h"
#include "gpu/replay/fence_order.h"
#include "gpu/trace/order_rules.h"
#include "gpu/trace/race_pair.h"

namespace gridlens::replay {
namespace {

/// Instructions and comparisons together: a few seconds.
constexpr std::uint64_t most_fence_work = std::uint64_t{1} << 26;
constexpr std::size_t most_followed_words = std::size_t{1} << 21;

struct OutOfWork {};

/// The polling reads whose value the kernel acts on: it reaches a condition, or is passed on through shared memory or
/// a call. A thread that bumps a counter and never looks at it has waited for nothing.
std::set<const ptx::Instruction*> find_acquiring_reads(const Kernel& kernel) {
    std::set<const ptx::Instruction*> reads;
    for (const KernelFunction& function : kernel.functions) {
        std::multimap<std::size_t, const ptx::Instruction*> definitions;
        std::vector<std::size_t> unfollowed;
        for (const ptx::Instruction& instruction : function.code.body) {
            for (const std::size_t written : instruction.registers_written())
                definitions.emplace(written, &instruction);
            if (instruction.guard) unfollowed.push_back(instruction.guard->value);
            if (instruction.opcode == "st" && instruction.space() != ptx::Space::Global &&
                !instruction.has("volatile") && instruction.operands.back().kind == ptx::Operand::Register)
                unfollowed.push_back(instruction.operands.back().value);
        }
        while (!unfollowed.empty()) {
            const std::size_t next = unfollowed.back();
            unfollowed.pop_back();
            while (const auto definition = definitions.extract(next)) {
                if (ptx::is_polling_read(*definition.mapped())) reads.insert(definition.mapped());
                std::ranges::copy(definition.mapped()->registers_read(), std::back_inserter(unfollowed));
            }
        }
    }
    return reads;
}

class FencedRaceFinder : public emulator::Observer {
public:
    /// What is left unordered in one region.
    struct Found {
        std::set<std::int64_t> elements;
        Racer writer, other;  ///< On the lowest element.
    };

    FencedRaceFinder(const Kernel& kernel, const Trace& trace)
        : kernel_(kernel),
          launch_(trace.launch),
          order_(static_cast<std::uint32_t>(launch_.block.count())),
          acquiring_reads_(find_acquiring_reads(kernel)) {
        for (const Race& race : trace.races)
            if (race.idiom == Idiom::Fence) found[race.region];
        for (const KernelFunction& function : kernel.functions)
            for (const ptx::Instruction& instruction : function.code.body)
                if (is_fence(instruction) || (instruction.has("sync") && !is_block_barrier(instruction)))
                    syncs_.insert(&instruction);
    }

    [[nodiscard]] bool takes_blocks_side_by_side() const override { return true; }

    void before(const emulator::Moment& moment) override {
        if (++moments_ + comparisons_ + order_.work() > most_fence_work || words_.size() > most_followed_words)
            throw OutOfWork();
        const ptx::Instruction& instruction = moment.instruction();
        const bool syncs = syncs_.contains(&instruction);
        if (!syncs && moment.manner().bits == 0) return;
        emulator::for_each_lane(moment.lanes, [&](std::uint32_t lane) {
            if (!moment.passes_guard(lane)) return;
            const rules::Thread& thread = moment.thread(lane);
            const FenceOrder::Point point{thread.number, thread.barriers, thread.time, moments_};
            if (syncs)
                is_fence(instruction) ? order_.fence(point, is_block_scoped(instruction)) : order_.sync_warp(point);
            if (moment.manner().bits != 0 && moment.is_served(lane)) enter(moment, lane, point);
        });
    }

    std::map<std::uint32_t, Found> found;  ///< By region.

private:
    struct Access {
        rules::WatchRecord record;
        FenceOrder::Point point;
        bool acquires = false, releases = false, updates = false;
        const FenceOrder::Flag* flag = nullptr;
        std::uint32_t release_number = 0;

        [[nodiscard]] bool writes() const { return (record.manner.access() & rules::Store) != 0; }
        [[nodiscard]] bool is_atomic() const { return record.manner.style() == rules::Atomically; }
    };

    /// The accesses of four bytes since the last write that came after all before it.
    struct History {
        std::vector<Access> reads, writes, atomics;
    };

    /// The region, the block for shared memory, and a place in it.
    using Address = std::tuple<std::uint32_t, std::uint32_t, std::int64_t>;

    void enter(const emulator::Moment& moment, std::uint32_t lane, const FenceOrder::Point& point) {
        const auto [region, offset] = moment.target(lane);
        const rules::Manner manner = moment.manner();
        const bool is_signal = (manner.traits() & rules::Signals) != 0;
        if (region == rules::local_region || (!is_signal && !found.contains(region))) return;
        const bool in_shared = moment.region(region).data == nullptr;
        const std::uint32_t block = in_shared ? moment.thread(lane).block_first : 0;
        Access access{{point.thread, moment.site(), 0, manner, point.barriers, point.time, offset}, point};
        access.acquires = acquiring_reads_.contains(&moment.instruction());
        // A lock is often given back by a plain store.
        const auto known = flags_.find({region, block, offset});
        const bool is_flag = is_signal || (known != flags_.end() && known->second.is_awaited);
        if (access.acquires) order_.acquire(flags_[{region, block, offset}], point);
        if (is_flag && access.writes()) {
            FenceOrder::Flag& flag = flags_[{region, block, offset}];
            access.flag = &flag;
            access.release_number = flag.count;
            access.releases = order_.release(flag, point);
        }
        if (!found.contains(region)) return;
        for (std::int64_t word = offset / 4; word <= (offset + manner.bytes() - 1) / 4; ++word) {
            const std::int64_t element = rules::element_at(moment.region(region), std::max(offset, 4 * word));
            if (!found[region].elements.contains(element))
                compare(words_[{region, block, word}], access, found[region], element, in_shared);
        }
    }

    bool is_ordered(const Access& earlier, const Access& later) {
        // Polling a flag while another thread sets it is what a flag is for.
        if ((earlier.releases && later.acquires) || (earlier.acquires && later.releases)) return true;
        return (earlier.flag != nullptr && order_.has_seen(*earlier.flag, earlier.release_number, later.point)) ||
               order_.orders(earlier.point, later.point);
    }

    void compare(History& history, Access access, Found& raced, std::int64_t element, bool in_shared) {
        bool follows_all = access.writes() && !access.is_atomic() && access.record.manner.bytes() >= 4;
        for (const std::vector<Access>* earlier_ones : {&history.reads, &history.writes, &history.atomics}) {
            // Two reads never race, nor do two atomics. A plain read of an atomic in global memory is a known idiom.
            if (earlier_ones == &history.reads && !access.writes()) continue;
            if (earlier_ones == &history.atomics && (access.is_atomic() || (!access.writes() && !in_shared))) continue;
            for (const Access& earlier : *earlier_ones) {
                ++comparisons_;
                if (earlier.record.thread == access.record.thread && earlier.record.site == access.record.site)
                    access.updates |= !earlier.writes();
                const rules::Clash clash = clash_of(earlier.record, access.record, launch_, in_shared);
                if (clash == rules::NoClash || is_ordered(earlier, access)) continue;
                if (clash == rules::Definite) return note_race(raced, element, earlier, access, history);
                follows_all = false;
            }
        }
        if (follows_all) history = {};
        std::vector<Access>& own = access.is_atomic() ? history.atomics
                                   : access.writes()  ? history.writes
                                                      : history.reads;
        // A loop that polls would fill the list.
        const auto is_repeat = [&](const Access& other) {
            return other.record.thread == access.record.thread && other.record.site == access.record.site &&
                   other.record.offset == access.record.offset;
        };
        const auto repeated =
            std::find_if(own.end() - std::min<std::ptrdiff_t>(std::ssize(own), warp_size), own.end(), is_repeat);
        if (repeated == own.end())
            own.push_back(access);
        else
            *repeated = access;
    }

    void note_race(Found& raced, std::int64_t element, const Access& earlier, const Access& later,
                   const History& history) {
        raced.elements.insert(element);
        if (element != *raced.elements.begin()) return;
        const auto racer = [&](const Access& access) {
            const bool updates = access.updates || std::ranges::any_of(history.reads, [&](const Access& read) {
                                     return access.writes() && read.record.thread == access.record.thread &&
                                            read.record.site == access.record.site;
                                 });
            return Racer{access.record.thread,
                         kernel_.sites[access.record.site],
                         access.record.barriers,
                         access.writes(),
                         updates,
                         access.record.manner.style() == rules::AtomicallyInBlock};
        };
        raced.writer = racer(earlier.writes() ? earlier : later);
        raced.other = racer(earlier.writes() ? later : earlier);
    }

    const Kernel& kernel_;
    Launch launch_;
    FenceOrder order_;
    std::set<const ptx::Instruction*> acquiring_reads_, syncs_;
    std::map<Address, FenceOrder::Flag> flags_;
    std::map<Address, History> words_;
    std::uint64_t moments_ = 0, comparisons_ = 0;
};

}  // namespace

void settle_fenced_races(Trace& trace, const std::shared_ptr<const Kernel>& kernel, const Arguments& arguments,
                         const TraceOptions& options, const std::stop_token& stop) {
    if (std::ranges::count(trace.races, Idiom::Fence, &Race::idiom) == 0) return;
    std::vector<std::uint32_t> blocks(std::min(trace.launch.grid.count(), most_fence_work / 16));
    std::iota(blocks.begin(), blocks.end(), 0);
    FencedRaceFinder finder(*kernel, trace);
    bool is_whole = false;
    try {
        is_whole = emulator::replay(kernel, trace.launch, arguments, blocks, finder, {options.max_steps, {}}, stop) &&
                   blocks.size() == trace.launch.grid.count();
    } catch (const OutOfWork&) {
        // The races that were found so far are real.
    } catch (const Error& error) {
        if (error.problem() != Problem::UnsupportedInstruction && error.problem() != Problem::NotEnoughMemory) throw;
    }
    for (Race& race : trace.races) {
        if (race.idiom != Idiom::Fence || finder.found[race.region].elements.empty()) continue;
        const auto& [elements, writer, other] = finder.found[race.region];
        race.idiom = Idiom::None;
        if (is_whole) race.elements = static_cast<std::uint32_t>(elements.size());
        race.element = *elements.begin();
        race.first = writer;
        race.second = other;
    }
    if (is_whole) std::erase_if(trace.races, [](const Race& race) { return race.idiom == Idiom::Fence; });
}

}  // namespace gridlens::replay
