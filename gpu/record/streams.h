#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gpu/record/pending_accesses.h"
#include "gpu/record/stand_in/protocol.h"

namespace gridlens::record {

/// The order that CUDA's rules give queued work, as a vector clock for each stream and event; and which work the host
/// has waited for. All work is in fact over when its call returns, but what a launch printed, and how it failed, must
/// stay hidden until that wait. Host threads can meet in ways that are not seen here, so one's wait counts for all.
class Streams {
public:
    /// A launch, a copy or a set.
    struct Work {
        Word stream = 0;
        std::size_t step = 0;
        std::string printed{}, complaint{};
        int status = 0;
    };

    Word create(protocol::Handle kind, Word flags);
    /// The default streams are always there.
    [[nodiscard]] bool has(protocol::Handle kind, Word handle) const;
    bool destroy(protocol::Handle kind, Word handle);
    [[nodiscard]] Word flags(Word stream) const;

    /// Whether the program has had any stream but the legacy default one.
    [[nodiscard]] bool has_had_several() const { return has_had_several_; }
    /// What work that is queued there now comes after.
    Past& next_in(Word stream);
    void add(Work work);
    [[nodiscard]] bool has_unwaited() const { return !unwaited_.empty(); }
    void record(Word event, Word stream);
    void queue_after(Word stream, Word event);
    /// Nothing for one that has not been recorded, or keeps no time.
    [[nodiscard]] std::optional<std::chrono::steady_clock::time_point> time_of(Word event) const;

    /// The work that the host now first knows to be over, in its order.
    std::vector<Work> wait(protocol::Handle kind, Word handle);

private:
    struct Queue {
        protocol::Handle kind{};
        Word flags = 0;
        Past past{};
        std::optional<std::chrono::steady_clock::time_point> time{};
    };

    static constexpr Word first_handle = 0x100;
    std::map<Word, Queue> queues_;
    Word next_handle_ = first_handle;
    std::map<Word, std::vector<Work>> unwaited_;  ///< By stream.
    bool has_had_several_ = false;
};

}  // namespace gridlens::record
