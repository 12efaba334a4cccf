#pragma once

#include <deque>

#include "gpu/record/runtime.h"

namespace gridlens::record {

/// A launch that was checked in full, with all that a later launch needs in order to rely on that.
struct CheckedLaunch {
    std::size_t call_index = 0;
    std::shared_ptr<const LaunchReport> report;
    std::vector<Footprint> footprints;
};

/// Recognises launches whose check could only give what an earlier one gave, as in a timing loop or a simulation.
///
/// A repeat comes from the same line, with the same kernel, shape and arguments. Its allocations may be other ones of
/// the same sizes, as when the loop calls `cudaMalloc`. Its check cannot differ in two cases:
///   - All that the earlier launch read is unchanged, and so is all that it wrote. Then there is nothing to do at all.
///   - No loaded value can steer the kernel (`can_data_steer`), so it makes the same accesses on any data. It then runs
///     without being traced.
///
/// In both, the same bytes must be uninitialised as before the earlier launch. If that one read none of those, it is
/// enough that no more are uninitialised than after it.
///
/// An allocation's bytes get a new pointer whenever they change, so comparing pointers is enough.
class RepeatFinder {
public:
    struct Repeat {
        CheckedLaunch earlier;  ///< Its footprints are moved to the repeat's own allocations.
        bool must_run = false;
        /// By allocation, what `Snapshot::written` becomes. A run that is not traced does not keep track of that.
        std::map<Address, StoragePtr> written_bits{};
    };

    explicit RepeatFinder(RuntimeState& runtime) : runtime_(runtime) {}

    [[nodiscard]] std::optional<Repeat> find(const Scenario& scenario) const;
    /// Call it once the launch's results are in the allocations, unless a card would have ended it with a fault. A
    /// launch that prints, or uses the heap or the pool, is ignored.
    void remember(const Outcome& outcome, CheckedLaunch checked);

private:
    /// Stands for the contents of a storage, without keeping them.
    class Version {
    public:
        explicit Version(const StoragePtr& storage)
            : storage_(storage), is_null_(!storage), is_zeros_(storage && storage->is_zeros()) {}

        [[nodiscard]] bool is(const StoragePtr& other) const {
            return !other ? is_null_ : (is_zeros_ && other->is_zeros()) || storage_.lock() == other;
        }

    private:
        std::weak_ptr<const Storage> storage_;
        bool is_null_, is_zeros_;
    };

    /// All of a launch that must be equal in a repeat, apart from its data. It has no addresses unless it must.
    struct Outline {
        Launch launch;
        std::vector<Bytes> parameters;  ///< With zeros for `pointers`.
        std::map<std::string, PointerTarget> pointers;
        std::optional<std::uint32_t> shared_limit, stack_limit;
        /// The name, size and pitch of each buffer, in the order of their addresses, which a kernel may compare.
        std::vector<std::tuple<std::string, Word, Word>> buffers{};
        /// Only if pointers lie in memory too, where they cannot be told from numbers.
        std::vector<Address> addresses{};

        bool operator==(const Outline&) const = default;
    };
    /// A buffer that the launch touched.
    struct UsedBuffer {
        std::string name;
        Address address = 0;
        bool is_read = false, is_written = false;
        Version before, after, written_bits_before, written_bits_after;
        std::uint64_t times_unset = 0;
        /// The bits themselves if the allocation was new, so that the next new one can get them.
        std::optional<StoragePtr> bits_of_new_allocation{};
    };
    struct Known {
        CheckedLaunch checked;
        Outline outline;
        std::vector<UsedBuffer> used{};
        std::map<std::string, Version> variables{};
        bool writes_variables = false, is_steered = true, reads_unset = false;
    };

    static Outline outline_of(const Scenario& scenario, const Signature& signature);
    [[nodiscard]] std::optional<Repeat> as_repeat_of(const Known& known, const Scenario& scenario) const;

    RuntimeState& runtime_;
    /// By line and kernel, the latest first.
    std::map<std::pair<SourceLine, std::string>, std::deque<Known>> known_;
    std::map<std::pair<SourceLine, std::string>, bool> is_steered_;
};

}  // namespace gridlens::record
