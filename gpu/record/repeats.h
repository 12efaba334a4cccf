#pragma once

#include <deque>

#include "gpu/record/runtime.h"

namespace gridlens::record {

/// A launch that was checked in full and had no fault, with all that a later launch needs in order to rely on that.
struct CheckedLaunch {
    std::size_t call_index = 0;
    std::shared_ptr<const LaunchReport> report;
    std::vector<Footprint> footprints;
};

/// Recognises launches whose check could only give what an earlier one gave, as in a timing loop or a simulation.
///
/// A repeat comes from the same line, with the same kernel, shape and arguments. Its check cannot differ in two cases:
///   - All that the earlier launch read is unchanged, and so is all that it wrote. Then there is nothing to do at all.
///   - No loaded value can steer the kernel (`can_data_steer`), so it makes the same accesses on any data. It then runs
///     without being traced. No byte may have become uninitialised meanwhile, since reading it would be a new fault.
///
/// An allocation's bytes get a new pointer whenever they change, so comparing pointers is enough.
class RepeatFinder {
public:
    struct Repeat {
        const CheckedLaunch& earlier;
        bool must_run;
    };

    explicit RepeatFinder(RuntimeState& runtime) : runtime_(runtime) {}

    /// The result is valid until the next call of `remember`.
    [[nodiscard]] std::optional<Repeat> find(const Scenario& scenario) const;
    /// Call it once the launch's results are in the allocations. A launch that has a fault, prints, or uses
    /// the heap or the pool is ignored.
    void remember(const Outcome& outcome, CheckedLaunch checked);

private:
    using Version = std::weak_ptr<const Storage>;

    /// A buffer that the launch touched.
    struct UsedBuffer {
        std::string name;
        bool is_read = false, is_written = false;
        Version before, after, written_bits_after;
    };
    struct Known {
        CheckedLaunch checked;
        Launch launch;
        std::vector<Bytes> parameters;
        std::optional<std::uint32_t> shared_limit, stack_limit;
        std::map<std::string, Word> addresses;  ///< Of all its buffers, by name.
        std::vector<UsedBuffer> used;
        std::map<std::string, Version> variables;
        bool writes_variables = false, is_steered = true;
    };

    [[nodiscard]] std::optional<Repeat> as_repeat_of(const Known& known, const Scenario& scenario) const;

    RuntimeState& runtime_;
    /// By line and kernel, the latest first.
    std::map<std::pair<SourceLine, std::string>, std::deque<Known>> known_;
    std::map<std::pair<SourceLine, std::string>, bool> is_steered_;
};

}  // namespace gridlens::record
