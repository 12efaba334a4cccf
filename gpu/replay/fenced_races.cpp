#include "gpu/replay/fenced_races.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "gpu/emulator/observer.h"
#include "gpu/model/error.h"
#include "gpu/ptx/loops.h"
#include "gpu/replay/fence_order.h"
#include "gpu/rules/races.h"
#include "gpu/trace/race_pair.h"

namespace gridlens::replay {
namespace {

/// The budget for instructions and comparisons together, which amounts to a few seconds.
constexpr std::uint64_t most_fence_work = std::uint64_t{1} << 26;
constexpr std::size_t most_followed_words = std::size_t{1} << 21;

struct WorkBudgetSpent {};

/// Finds the reads that count as acquires: the polling reads whose value reaches a condition, or is passed on through
/// shared memory or a call. A thread that increments a counter and ignores the result has not waited for anything.
std::set<const ptx::Instruction*> find_acquiring_reads(const Kernel& kernel) {
    std::set<const ptx::Instruction*> reads;
    for (const KernelFunction& function : kernel.functions) {
        std::multimap<std::size_t, const ptx::Instruction*> definitions;
        std::vector<std::size_t> worklist;
        for (const ptx::Instruction& instruction : function.code.body) {
            for (const std::size_t written : instruction.registers_written())
                definitions.emplace(written, &instruction);
            if (instruction.guard) worklist.push_back(instruction.guard->value);
            if (instruction.opcode == ptx::Opcode::St && instruction.space() != ptx::Space::Global &&
                !instruction.has("volatile") && instruction.operands.back().kind == ptx::Operand::Register)
                worklist.push_back(instruction.operands.back().value);
        }
        while (!worklist.empty()) {
            const std::size_t next = worklist.back();
            worklist.pop_back();
            while (const auto definition = definitions.extract(next)) {
                // Arriving at one of the device library's barriers is an atomic, but only waiting there acquires.
                const bool is_arrival =
                    is_of_library(function.code.name) && definition.mapped()->opcode == ptx::Opcode::Atom;
                if (ptx::is_polling_read(*definition.mapped()) && !is_arrival) reads.insert(definition.mapped());
                std::ranges::copy(definition.mapped()->registers_read(), std::back_inserter(worklist));
            }
        }
    }
    return reads;
}

class FencedRaceFinder : public emulator::Observer {
public:
    /// The races found in one region, which is a buffer or a variable.
    struct RegionRaces {
        std::set<std::int64_t> elements;
        RacingAccess writer, other;  ///< The two sides of the race on the lowest element.
    };

    FencedRaceFinder(const Kernel& kernel, const Trace& trace)
        : kernel_(kernel),
          launch_(trace.launch),
          order_(static_cast<std::uint32_t>(launch_.block.count())),
          acquiring_reads_(find_acquiring_reads(kernel)) {
        for (const Race& race : trace.races)
            if (race.idiom == RaceIdiom::Fence) found[race.region];
        for (const KernelFunction& function : kernel.functions)
            for (const ptx::Instruction& instruction : function.code.body)
                if (is_fence(instruction) || (instruction.has("sync") && !is_block_barrier(instruction)))
                    syncs_.insert(&instruction);
    }

    [[nodiscard]] bool allows_interleaved_blocks() const override { return true; }
    void block_ended(std::span<const rules::u8> /*shared*/) override { ++ended_blocks; }

    void before(const emulator::ExecutionPoint& point) override {
        // A few threads often work for long before they hand a value over, and their instructions cost little.
        constexpr std::uint64_t few_threads = 256;
        const std::uint64_t counted = ++instructions_ / (launch_.threads() <= few_threads ? 16 : 1);
        if (counted + comparisons_ + order_.work() > most_fence_work || words_.size() > most_followed_words)
            throw WorkBudgetSpent();
        const ptx::Instruction& instruction = point.instruction();
        const bool syncs = syncs_.contains(&instruction);
        if (!syncs && point.access_info().bits == 0) return;
        emulator::for_each_lane(point.lanes, [&](std::uint32_t lane) {
            if (!point.passes_guard(lane)) return;
            const rules::ThreadState& thread = point.thread(lane);
            const FenceOrder::Point now{thread.number, thread.barriers, thread.time, instructions_};
            if (syncs) is_fence(instruction) ? order_.fence(now, is_block_scoped(instruction)) : order_.sync_warp(now);
            if (point.access_info().bits != 0 && point.is_allowed(lane)) enter(point, lane, now);
        });
    }

    std::map<std::uint32_t, RegionRaces> found;  ///< By region.
    std::uint32_t ended_blocks = 0;

private:
    struct Access {
        rules::WatchRecord record;
        FenceOrder::Point point;
        bool acquires = false, releases = false, updates = false;
        const FenceOrder::Flag* flag = nullptr;
        std::uint32_t release_number = 0;

        [[nodiscard]] bool writes() const { return (record.info.access() & rules::Store) != 0; }
        [[nodiscard]] bool is_atomic() const { return record.info.access_class() == rules::Atomically; }
    };

    /// The accesses to one 4-byte word, since the last write that was ordered after all earlier ones.
    struct WordHistory {
        std::vector<Access> reads, writes, atomics;
    };

    /// A region, a block (only for shared memory, else 0), and a position in the region.
    using Address = std::tuple<std::uint32_t, std::uint32_t, std::int64_t>;

    void enter(const emulator::ExecutionPoint& point, std::uint32_t lane, const FenceOrder::Point& now) {
        const auto [region, offset] = point.target(lane);
        const rules::AccessInfo info = point.access_info();
        const bool is_signal = (info.flags() & rules::AtomicOrVolatile) != 0;
        if (region == rules::local_region || (!is_signal && !found.contains(region))) return;
        const bool in_shared = point.region(region).data == nullptr;
        const std::uint32_t block = in_shared ? point.thread(lane).block_first : 0;
        Access access{
            {now.thread, point.site(), 0, info, now.barriers, now.time, offset, point.thread(lane).grid_epoch}, now};
        access.acquires = acquiring_reads_.contains(&point.instruction());
        // A lock is often released by a plain store, so a word counts as a flag once any thread has acquired it.
        const auto known = flags_.find({region, block, offset});
        const bool is_flag = is_signal || (known != flags_.end() && known->second.is_awaited);
        if (access.acquires) order_.acquire(flags_[{region, block, offset}], now);
        if (is_flag && access.writes()) {
            FenceOrder::Flag& flag = flags_[{region, block, offset}];
            access.flag = &flag;
            access.release_number = flag.count;
            access.releases = order_.release(flag, now);
        }
        if (!found.contains(region)) return;
        for (std::int64_t word = offset / 4; word <= (offset + info.bytes() - 1) / 4; ++word) {
            const std::int64_t element = rules::element_at(point.region(region), std::max(offset, 4 * word));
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

    void compare(WordHistory& history, Access access, RegionRaces& raced, std::int64_t element, bool in_shared) {
        bool follows_all = access.writes() && !access.is_atomic() && access.record.info.bytes() >= 4;
        for (const std::vector<Access>* earlier_ones : {&history.reads, &history.writes, &history.atomics}) {
            // Two reads never race, nor do two atomics. A plain read of global memory that atomics update is a common
            // idiom, and is accepted too.
            if (earlier_ones == &history.reads && !access.writes()) continue;
            if (earlier_ones == &history.atomics && (access.is_atomic() || (!access.writes() && !in_shared))) continue;
            for (const Access& earlier : *earlier_ones) {
                ++comparisons_;
                if (earlier.record.thread == access.record.thread && earlier.record.site == access.record.site)
                    access.updates |= !earlier.writes();
                const rules::Conflict conflict = conflict_of(earlier.record, access.record, launch_, in_shared);
                if (conflict == rules::NoConflict || is_ordered(earlier, access)) continue;
                if (conflict == rules::Definite) return note_race(raced, element, earlier, access, history);
                follows_all = false;
            }
        }
        if (follows_all) history = {};
        std::vector<Access>& own = access.is_atomic() ? history.atomics
                                   : access.writes()  ? history.writes
                                                      : history.reads;
        // Replace a recent entry for the same access, or a polling loop would grow the list without end.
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

    void note_race(RegionRaces& raced, std::int64_t element, const Access& earlier, const Access& later,
                   const WordHistory& history) {
        raced.elements.insert(element);
        if (element != *raced.elements.begin()) return;
        const auto racer = [&](const Access& access) {
            const bool updates = access.updates || std::ranges::any_of(history.reads, [&](const Access& read) {
                                     return access.writes() && read.record.thread == access.record.thread &&
                                            read.record.site == access.record.site;
                                 });
            return RacingAccess{access.record.thread,
                                kernel_.sites[access.record.site],
                                access.record.barriers,
                                access.writes(),
                                updates,
                                access.record.info.access_class() == rules::AtomicallyInBlock};
        };
        raced.writer = racer(earlier.writes() ? earlier : later);
        raced.other = racer(earlier.writes() ? later : earlier);
    }

    const Kernel& kernel_;
    Launch launch_;
    FenceOrder order_;
    std::set<const ptx::Instruction*> acquiring_reads_, syncs_;
    std::map<Address, FenceOrder::Flag> flags_;
    std::map<Address, WordHistory> words_;
    std::uint64_t instructions_ = 0, comparisons_ = 0;
};

/// Reading a word that others update atomically may be meant to give any intermediate value. But a fence between the
/// update and the read shows that the final value is expected, and if nothing waits for a flag, that is not ensured.
bool expects_final_value(const Race& race, const Kernel& kernel) {
    if (race.idiom != RaceIdiom::ReadsAtomic || !race.second || !kernel.has_fences) return false;
    const auto lies_between = [&](const ptx::Instruction& instruction) {
        const SourceLine& where = kernel.sites[instruction.location];
        return is_fence(instruction) && where.file == race.first.where.file && race.first.where.line <= where.line &&
               where.line <= race.second->where.line;
    };
    return std::ranges::any_of(
               kernel.functions,
               [&](const KernelFunction& function) { return std::ranges::any_of(function.code.body, lies_between); }) &&
           find_acquiring_reads(kernel).empty();
}

/// Counted barriers order nothing outside their block, and blocks are mostly alike. So the blocks of the examples are
/// replayed, and a few more.
std::vector<std::uint32_t> sample_of_blocks(const Trace& trace) {
    constexpr std::uint32_t leading_blocks = 16;
    std::vector<std::uint32_t> blocks;
    const auto add = [&](std::uint64_t block) {
        if (block < trace.launch.grid.count() && std::ranges::count(blocks, block) == 0)
            blocks.push_back(static_cast<std::uint32_t>(block));
    };
    for (const Race& race : trace.races)
        for (const RacingAccess& side : {race.first, race.second.value_or(race.first)})
            add(side.thread / trace.launch.block.count());
    add(trace.launch.grid.count() - 1);
    for (std::uint32_t block = 0; block < leading_blocks; ++block) add(block);
    return blocks;
}

}  // namespace

void resolve_fenced_races(Trace& trace, const std::shared_ptr<const Kernel>& kernel, const Arguments& arguments,
                          const TraceOptions& options, const std::stop_token& stop) {
    for (Race& race : trace.races)
        if (expects_final_value(race, *kernel)) race.idiom = RaceIdiom::None;
    if (std::ranges::count(trace.races, RaceIdiom::Fence, &Race::idiom) == 0) return;
    std::vector<std::uint32_t> blocks(std::min(trace.launch.grid.count(), most_fence_work / 16));
    std::iota(blocks.begin(), blocks.end(), 0);
    const bool takes_sample = kernel->has_counted_barriers && !kernel->syncs_grid;
    if (takes_sample) blocks = sample_of_blocks(trace);
    FencedRaceFinder finder(*kernel, trace);
    bool is_complete = false;
    try {
        is_complete =
            emulator::replay(kernel, trace.launch, arguments, blocks, finder, {options.max_steps, {}}, stop) &&
            blocks.size() == trace.launch.grid.count();
    } catch (const WorkBudgetSpent&) {
        // The races that were found so far are real.
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::UnsupportedInstruction && error.kind() != ErrorKind::NotEnoughMemory) throw;
    }
    for (Race& race : trace.races) {
        if (race.idiom != RaceIdiom::Fence || finder.found[race.region].elements.empty()) continue;
        const auto& [elements, writer, other] = finder.found[race.region];
        race.idiom = RaceIdiom::None;
        if (is_complete) race.elements = static_cast<std::uint32_t>(elements.size());
        race.element = *elements.begin();
        race.first = writer;
        race.second = other;
    }
    if (takes_sample && !is_complete) trace.blocks_with_order_checked = finder.ended_blocks;
    if (is_complete || takes_sample)
        std::erase_if(trace.races, [](const Race& race) { return race.idiom == RaceIdiom::Fence; });
}

}  // namespace gridlens::replay
