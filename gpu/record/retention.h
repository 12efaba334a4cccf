#pragma once

#include <deque>

#include "gpu/record/transcript.h"

// What is kept of a launch once it is over.
namespace gridlens::record {

/// Drops everything whose size grows with the buffers, so that the report of every launch can be kept.
LaunchReport without_data(LaunchReport report);

/// Keeps the data of launches, so that they can be opened later, for as long as it fits a budget. Data that several
/// launches share counts only once.
class DataBudget {
public:
    explicit DataBudget(std::size_t bytes) : budget_(bytes) {}

    /// A launch is notable if it is the first of those that are alike. It may displace the latest ordinary ones.
    void offer(Transcript& transcript, std::size_t call_index, Scenario scenario, bool is_notable);

private:
    void count(const Scenario& scenario, int change);

    std::size_t budget_, held_ = 0;
    std::map<const Storage*, int> holders_;
    std::vector<std::size_t> ordinary_;
};

}  // namespace gridlens::record
