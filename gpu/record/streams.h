#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gpu/record/stand_in/protocol.h"

namespace gridlens::record {

/// Which launches the host has waited for. Each is in fact over when its call returns, but what it printed, and how it
/// failed, must stay hidden until then.
class Streams {
public:
    using Word = protocol::Word;

    struct Launch {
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

    void add(Launch launch);
    [[nodiscard]] bool has_unwaited() const { return !unwaited_.empty(); }
    void record(Word event, Word stream);
    void queue_after(Word stream, Word event);
    /// Nothing for one that has not been recorded, or keeps no time.
    [[nodiscard]] std::optional<std::chrono::steady_clock::time_point> time_of(Word event) const;

    /// The launches that the host now first knows to be over, in their order.
    std::vector<Launch> wait(protocol::Handle kind, Word handle);

private:
    /// By stream: the step of the last launch that lies before some point, plus one.
    using Past = std::map<Word, std::size_t>;
    struct Queue {
        protocol::Handle kind{};
        Word flags = 0;
        Past past{};
        std::optional<std::chrono::steady_clock::time_point> time{};
    };

    /// What work that is queued there now comes after.
    Past& next_in(Word stream);

    static constexpr Word first_handle = 0x100;
    std::map<Word, Queue> queues_;
    Word next_handle_ = first_handle;
    std::map<Word, std::vector<Launch>> unwaited_;  ///< By stream.
};

}  // namespace gridlens::record
