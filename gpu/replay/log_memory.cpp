// The part of `LogRecorder` that follows values through memory.
#include <algorithm>

#include "gpu/replay/log_recorder.h"

namespace gridlens::replay {

void LogRecorder::access_memory() {
    const ptx::Instruction& instruction = point_->instruction();
    const rules::AccessInfo info = point_->access_info();
    const LaneNodes address = read(instruction.operands[point_->access->operand].items[0]);
    Mask allowed = 0;
    emulator::for_each_lane(lanes_, [&](std::uint32_t lane) {
        addresses_[lane] = point_->address(lane);
        const rules::ResolvedAddress place = point_->resolve(lane, addresses_[lane]);
        places_[lane] = {place.offset, place.region};
        if (place.allows(addresses_[lane], info)) allowed |= Mask{1} << lane;
    });
    index_checker_.check(*point_, lanes_, allowed, addresses_, static_cast<std::uint32_t>(log_.events.size()));

    const std::uint32_t bytes = info.bytes() / instruction.vector_width();
    const std::vector<ptx::Operand> values = instruction.operands[info.access() == rules::Store ? 1 : 0].parts();
    if (info.access() != rules::Atomic) {
        for (std::uint32_t part = 0; part < values.size(); ++part) {
            if (info.access() == rules::Load) {
                write(values[part], load(allowed, part, bytes, address));
                continue;
            }
            add_edge(Edge::Data, read(values[part]), allowed);
            add_edge(Edge::Address, address, allowed);
            store(allowed, part, bytes);
        }
        return;
    }
    // Lanes that update the same word take turns, and each builds on the one before.
    LaneNodes results;
    emulator::for_each_lane(allowed, [&](std::uint32_t lane) {
        const Mask own = Mask{1} << lane;
        const LaneNodes old = load(own, 0, bytes, address);
        results.assign(old, own);
        if (!instruction.has("exch")) add_edge(Edge::Data, old, own);
        for (std::size_t index = point_->access->operand + 1; index < instruction.operands.size(); ++index)
            add_edge(Edge::Data, read(instruction.operands[index]), own);
        add_edge(Edge::Address, address, own);
        store(own, 0, bytes);
    });
    if (point_->access->operand != 0) write(instruction.operands[0], results);
}

Node* LogRecorder::nodes_at(std::uint32_t lane, std::uint32_t offset) {
    const std::uint64_t address = addresses_[lane] + offset;
    const std::uint64_t window = address >> rules::window_bits;
    if (window == rules::shared_window) return of_block_.at(address);
    if (window != rules::local_window) return global_.at(address);
    // Every thread has local memory of its own at the same addresses, whose top 16 bits are free.
    const rules::ThreadState& thread = point_->thread(lane);
    return of_block_.at(std::uint64_t{thread.number - thread.block_first} << 48 | address);
}

Node LogRecorder::node_in_frame(std::uint32_t lane, std::uint32_t offset) {
    addresses_[lane] = rules::frame_address(point_->depth());
    return *nodes_at(lane, offset);
}

LaneNodes LogRecorder::load(Mask lanes, std::uint32_t part, std::uint32_t bytes, const LaneNodes& address) {
    if (lanes == 0) return {};
    // The bytes usually all come from one store. Each further one needs an edge of its own.
    LaneNodes first;
    std::vector<LaneNodes> further;
    Mask original = 0;
    emulator::for_each_lane(lanes, [&](std::uint32_t lane) {
        const std::span<const Node> stores(nodes_at(lane, part * bytes), bytes);
        first.set(lane, stores[0]);
        for (std::uint32_t byte = 1; byte < bytes; ++byte) {
            if (stores[byte] == stores[byte - 1]) continue;
            further.resize(bytes);
            further[byte].set(lane, stores[byte]);
        }
        // Local memory that is partly set counts as set, because a struct is copied with its padding.
        const auto unwritten = std::ranges::count(stores, no_node);
        if (places_[lane].region == rules::local_region ? unwritten == bytes : unwritten != 0)
            original |= Mask{1} << lane;
    });
    add_edge(Edge::Data, first, lanes);
    for (const LaneNodes& stores : further) add_edge(Edge::Data, stores, lanes);
    add_edge(Edge::Address, address, lanes);
    const std::uint32_t event = add_event(Event::Load, lanes);
    log_.events.back().original_lanes = original;
    add_places(log_.events.back(), part, bytes);
    if (original != 0) note_unset_local(event);
    return {event, lanes};
}

void LogRecorder::store(Mask lanes, std::uint32_t part, std::uint32_t bytes) {
    if (lanes == 0) return;
    const std::uint32_t event = add_event(Event::Store, lanes);
    add_places(log_.events.back(), part, bytes);
    emulator::for_each_lane(
        lanes, [&](std::uint32_t lane) { std::fill_n(nodes_at(lane, part * bytes), bytes, node_of(event, lane)); });
    if (!log_.kernel->prints || places_[std::countr_zero(lanes)].region != rules::local_region) return;
    std::vector<std::uint32_t>& latest = warp_->local_stores;
    constexpr std::size_t most_printed_values = 32;
    if (latest.size() == most_printed_values) latest.erase(latest.begin());
    latest.push_back(event);
}

void LogRecorder::add_places(Event& event, std::uint32_t part, std::uint32_t bytes) {
    event.bytes = static_cast<std::uint8_t>(bytes);
    event.detail = static_cast<std::uint32_t>(log_.places.size());
    emulator::for_each_lane(event.lanes, [&](std::uint32_t lane) {
        log_.places.push_back({places_[lane].offset + std::int64_t{part} * bytes, places_[lane].region});
    });
}

/// Only the user's own numbers and arrays of numbers count. A struct may well be copied with members that are not set.
void LogRecorder::note_unset_local(std::uint32_t event) {
    const Event& loaded = log_.events[event];
    emulator::for_each_lane(loaded.original_lanes, [&](std::uint32_t lane) {
        if (places_[lane].region != rules::local_region || rules::slot_of(addresses_[lane]) != point_->depth() ||
            loaded.is_in_library)
            return;
        const std::int64_t offset = log_.place_of(loaded, lane).offset;
        for (const FrameVariable& variable : point_->function.names.frame_variables) {
            if (offset < variable.offset || offset >= variable.offset + variable.bytes() || !variable.holds_numbers)
                continue;
            const std::int64_t element = (offset - variable.offset) / variable.element_bytes;
            log_.unset_reads.push_back({node_of(event, lane), variable.name, variable.line,
                                        variable.shape.count() > 1 ? std::optional(element) : std::nullopt});
        }
    });
}

}  // namespace gridlens::replay
