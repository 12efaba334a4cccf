#pragma once

#include <deque>

#include "gpu/record/transcript.h"

// What is kept of a launch once it is over.
namespace gridlens::record {

/// Drops all that grows with the data.
LaunchReport without_data(LaunchReport report);

/// Keeps launches openable while their data fits. Data that several share counts once.
class DataBudget {
public:
    explicit DataBudget(std::size_t bytes) : room_(bytes) {}

    /// A notable launch takes the place of the latest ordinary ones.
    void offer(Transcript& transcript, std::size_t step, const Scenario& scenario, bool is_notable);

private:
    void count(const Scenario& scenario, int change);

    std::size_t room_, held_ = 0;
    std::map<const Bytes*, int> holders_;
    std::vector<std::size_t> ordinary_;
};

/// Programs often work through a buffer piece by piece. Gaps that the same kernel's other launches fill are none.
class GapLedger {
public:
    void enter(std::size_t step, const Outcome& outcome);
    void settle(Transcript& transcript) const;

private:
    struct Pieces {
        std::int64_t bytes = 0;
        std::set<std::pair<std::int64_t, std::int64_t>> spans;
        std::vector<std::pair<std::size_t, std::string>> gaps;  ///< Step and buffer.
    };

    std::map<std::pair<std::uint64_t, std::string>, Pieces> by_allocation_and_kernel_;
};

}  // namespace gridlens::record
