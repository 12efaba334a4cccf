#include "gpu/trace/trace.h"

#include <algorithm>

namespace gridlens {

std::vector<std::optional<Owners>> OwnerMap::owners(Patch patch) const {
    std::vector<std::optional<Owners>> found(patch.count());
    if (!cells) return found;
    patch.first += margin;
    std::vector<rules::OwnerCell> stored(patch.count());
    cells->read_patch(patch, sizeof(rules::OwnerCell), std::as_writable_bytes(std::span(stored)));
    for (std::size_t index = 0; index < stored.size(); ++index)
        if (const rules::OwnerCell& cell = stored[index]; cell.lowest_inverted != 0)
            found[index] = Owners{~cell.lowest_inverted, cell.highest, cell.count};
    return found;
}

std::vector<bool> Trace::are_active(ThreadRange threads) const {
    const std::size_t first_word = threads.first / 32;
    const std::size_t end_word = divide_rounding_up<std::size_t>(std::size_t{threads.first} + threads.count, 32);
    const auto words = active_threads->read_values<std::uint32_t>(first_word, end_word - first_word);
    std::vector<bool> active(threads.count);
    for (std::uint32_t index = 0; index < threads.count; ++index) {
        const std::uint32_t bit = threads.first % 32 + index;
        active[index] = (words[bit / 32] >> bit % 32 & 1) != 0;
    }
    return active;
}

bool Trace::is_updated_atomically(const BufferTrace& traced) const {
    return traced.has_atomic_or_volatile && std::ranges::count(races, traced.buffer.name, &Race::name) == 0;
}

std::string Trace::printed_text() const {
    std::string text;
    for (const PrintedText& piece : printed) text += piece.text;
    return text;
}

std::size_t Trace::main_buffer() const {
    auto found = std::ranges::find_if(buffers, [](const BufferTrace& each) { return each.writes.cells != nullptr; });
    if (found == buffers.end())
        found = std::ranges::find_if(buffers, [](const BufferTrace& each) { return !each.buffer.is_const; });
    return found == buffers.end() ? 0 : found - buffers.begin();
}

}  // namespace gridlens
