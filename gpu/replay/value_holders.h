#pragma once

#include <unordered_map>

#include "gpu/replay/execution_log.h"

// While a launch is logged, these remember which node each register and each byte of memory holds.
namespace gridlens::replay {

/// A node for each lane, or `no_node`.
class LaneNodes {
public:
    LaneNodes() = default;
    /// Each of `lanes` holds its own lane of that event.
    LaneNodes(std::uint32_t event, Mask lanes) : held_(lanes), event_(event) {}

    [[nodiscard]] Mask held() const { return held_; }
    /// The event of which every lane holds its own node, if there is one.
    [[nodiscard]] std::optional<std::uint32_t> common_event() const {
        return event_ != mixed ? std::optional(event_) : std::nullopt;
    }
    [[nodiscard]] Node operator[](std::uint32_t lane) const {
        return (held_ >> lane & 1) == 0 ? no_node : event_ != mixed ? node_of(event_, lane) : nodes_[lane];
    }

    void set(std::uint32_t lane, Node node) {
        held_ &= ~(Mask{1} << lane);
        if (node == no_node) return;
        if (event_ != mixed)
            emulator::for_each_lane(held_, [&](std::uint32_t other) { nodes_[other] = node_of(event_, other); });
        event_ = mixed;
        nodes_[lane] = node;
        held_ |= Mask{1} << lane;
    }

    /// Takes over what `from` has in those lanes.
    void assign(const LaneNodes& from, Mask lanes) {
        const Mask taken = from.held_ & lanes;
        const Mask kept = held_ & ~lanes;
        if (taken == 0) {
            held_ = kept;
        } else if (from.event_ != mixed && (kept == 0 || event_ == from.event_)) {
            event_ = from.event_;
            held_ = kept | taken;
        } else {
            emulator::for_each_lane(lanes, [&](std::uint32_t lane) { set(lane, from[lane]); });
        }
    }

private:
    static constexpr std::uint32_t mixed = ~0U;

    Mask held_ = 0;
    std::uint32_t event_ = 0;
    emulator::PerLane<Node> nodes_{};  ///< Only while `event_` is `mixed`.
};

/// For each byte, the store that wrote it last, or `no_node`.
class MemoryNodes {
public:
    /// Points to the node of the byte at that address. An access is aligned, so its other bytes follow.
    Node* at(std::uint64_t address) {
        if (last_ == nullptr || address / page_bytes != last_number_) {
            last_number_ = address / page_bytes;
            const auto [page, is_new] = pages_.try_emplace(last_number_);
            if (is_new) page->second.fill(no_node);
            last_ = page->second.data();
        }
        return last_ + address % page_bytes;
    }

    void clear() { *this = {}; }
    [[nodiscard]] std::size_t bytes() const { return pages_.size() * (sizeof(Page) + 4 * sizeof(void*)); }

private:
    static constexpr std::uint64_t page_bytes = 64;
    using Page = std::array<Node, page_bytes>;

    std::unordered_map<std::uint64_t, Page> pages_;
    Node* last_ = nullptr;
    std::uint64_t last_number_ = 0;
};

}  // namespace gridlens::replay
