#pragma once

#include <bitset>
#include <unordered_map>

#include "gpu/replay/thread_history.h"
#include "gpu/replay/timeline.h"

namespace gridlens::replay {

/// Walks the log's graph of values forwards within one thread, to know which of its reads each access was made from.
class StepSources {
public:
    using Set = std::bitset<ThreadHistory::most_steps>;

    /// Call it for the thread's accesses in order. Returns the earlier steps that went into the value or the address of
    /// this one, which is step number `step`.
    Set of(const ExecutionLog& log, const Moment& access, std::uint32_t lane, std::size_t step);

private:
    [[nodiscard]] Set inputs_of(const ExecutionLog& log, const Event& event, std::uint32_t lane) const;

    std::uint32_t next_event_ = 0;
    std::unordered_map<Node, Set> sources_;  ///< Only for this thread's nodes.
};

}  // namespace gridlens::replay
