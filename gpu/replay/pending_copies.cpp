#include "gpu/replay/pending_copies.h"

#include <algorithm>
#include <deque>
#include <set>
#include <unordered_map>

#include "gpu/emulator/lanewise.h"
#include "gpu/emulator/observer.h"
#include "gpu/model/error.h"

namespace gridlens::replay {
namespace {

/// How many instructions of warps are followed in one block. That takes about a second.
constexpr std::uint64_t most_followed_for_copies = 5'000'000;

class PendingCopyFinder : public emulator::Observer {
public:
    struct HasSeenEnough : std::exception {};
    /// The races in one shared array.
    struct ArrayRaces {
        std::set<std::int64_t> elements;
        RacingAccess copy, other;  ///< The two sides of the race on the lowest element.
    };

    PendingCopyFinder(const Kernel& kernel, std::map<std::uint32_t, ArrayRaces>& found)
        : kernel_(kernel), found_(found) {}

    void before(const emulator::ExecutionPoint& point) override {
        if (++instructions_ > most_followed_for_copies) throw HasSeenEnough();
        const ptx::AsyncRole role = point.instruction().async_role;
        if (role == ptx::AsyncRole::None && point.access == nullptr) return;
        emulator::for_each_lane(point.lanes, [&](std::uint32_t lane) {
            const rules::ThreadState& thread = point.thread(lane);
            if (role == ptx::AsyncRole::Commit)
                groups_[thread.number].committed.push_back(std::exchange(groups_[thread.number].open, {}));
            else if (role == ptx::AsyncRole::Wait)
                wait(thread, point.instruction().operands[1].value);
            else if (point.passes_guard(lane) && point.is_allowed(lane))
                access(point, lane);
        });
    }

private:
    struct Copy {
        RacingAccess writer;
        bool is_awaited = false;
        std::uint32_t barriers_at_wait = 0;
        rules::WarpClock time_at_wait{};
    };
    using Group = std::vector<std::shared_ptr<Copy>>;
    struct Groups {
        Group open;
        std::deque<Group> committed;  ///< Those not waited for yet, the oldest first.
    };

    void wait(const rules::ThreadState& thread, std::int64_t may_stay_pending) {
        std::deque<Group>& committed = groups_[thread.number].committed;
        for (; !committed.empty() && std::ssize(committed) > may_stay_pending; committed.pop_front())
            for (const std::shared_ptr<Copy>& copy : committed.front())
                *copy = {copy->writer, true, thread.barriers, thread.time};
    }

    [[nodiscard]] bool has_arrived_for(const Copy& copy, const rules::ThreadState& thread) const {
        if (!copy.is_awaited) return false;
        // Whether a counted barrier lies between the two threads has been checked as for any other store.
        if (kernel_.has_counted_barriers) return true;
        if (copy.writer.thread == thread.number || copy.barriers_at_wait < thread.barriers) return true;
        const std::uint32_t copier = copy.writer.thread - thread.block_first;
        return copier / 32 == (thread.number - thread.block_first) / 32 &&
               thread.time.follows(copier % 32, copy.time_at_wait.clock);
    }

    void access(const emulator::ExecutionPoint& point, std::uint32_t lane) {
        const auto [region, offset] = point.target(lane);
        const bool is_copy = point.instruction().async_role == ptx::AsyncRole::Store;
        if (!is_copy && !latest_.contains(region)) return;
        const rules::ThreadState& thread = point.thread(lane);
        const RacingAccess side{.thread = thread.number,
                                .where = kernel_.sites[point.site()],
                                .barriers = thread.barriers,
                                .writes = (point.access_info().access() & rules::Store) != 0,
                                .is_async_copy = is_copy};
        if (is_copy) groups_[thread.number].open.push_back(std::make_shared<Copy>(Copy{side}));
        for (std::int64_t byte = offset; byte < offset + point.access_info().bytes(); ++byte) {
            std::shared_ptr<Copy>& latest = latest_[region][byte / 4];
            if (is_copy) {
                latest = groups_[thread.number].open.back();
            } else if (latest && !has_arrived_for(*latest, thread)) {
                ArrayRaces& races = found_[region];
                const auto [element, is_new] = races.elements.insert(rules::element_at(point.region(region), byte));
                if (!is_new || element != races.elements.begin()) continue;
                races.copy = latest->writer;
                races.other = side;
            }
        }
    }

    const Kernel& kernel_;
    std::map<std::uint32_t, ArrayRaces>& found_;  ///< By region.
    std::uint64_t instructions_ = 0;
    std::unordered_map<ThreadNumber, Groups> groups_;
    /// By region and word, the latest copy to there. Copies are made of whole words.
    std::map<std::uint32_t, std::unordered_map<std::int64_t, std::shared_ptr<Copy>>> latest_;
};

bool has_async_copies(const KernelFunction& function) {
    return std::ranges::count(function.code.body, ptx::AsyncRole::Store, &ptx::Instruction::async_role) != 0;
}

}  // namespace

void find_pending_copy_races(Trace& trace, const std::shared_ptr<const Kernel>& kernel, const BoundLaunch& bound,
                             const TraceOptions& options, const std::stop_token& stop) {
    if (trace.stop || std::ranges::none_of(kernel->functions, has_async_copies)) return;
    std::map<std::uint32_t, PendingCopyFinder::ArrayRaces> found;
    for (const std::uint32_t block : std::set{0U, static_cast<std::uint32_t>(trace.launch.grid.count() - 1)}) {
        PendingCopyFinder finder(*kernel, found);
        try {
            emulator::replay(kernel, trace.launch, bound.arguments, {block}, finder, {options.max_steps, {}}, stop);
        } catch (const PendingCopyFinder::HasSeenEnough&) {
            continue;
        } catch (const Error& error) {
            // The card has run an instruction that the CPU engine lacks.
            if (error.kind() != ErrorKind::UnsupportedInstruction) throw;
        }
    }
    const std::vector<KernelVariable> arrays = bound.regions(*kernel);
    for (const auto& [region, races] : found) {
        // A race that the engine has found there would be explained by a missing barrier alone, which is not enough.
        std::erase_if(trace.races, [&, own = region](const Race& race) { return race.region == own; });
        trace.races.push_back({arrays[region].memory, arrays[region].name,
                               static_cast<std::uint32_t>(races.elements.size()), *races.elements.begin(),
                               RaceIdiom::None, races.copy, races.other, arrays[region].shape, region});
    }
}

}  // namespace gridlens::replay
