#include "ui/session/view.h"

namespace gridlens::ui {

std::optional<ThreadNumber> Pick::thread_in(const Trace& trace) const {
    if (thread) return trace.launch.contains(*thread) ? std::optional(trace.launch.number_of(*thread)) : std::nullopt;
    if (!element || element->buffer >= trace.buffers.size()) return std::nullopt;
    const std::optional<Owners> owners = trace.buffers[element->buffer].map(direction).owners(element->index);
    return owners ? std::optional(owners->lowest) : std::nullopt;
}

std::optional<ThreadNumber> Selection::thread_in(const Trace& trace) const {
    return access ? access->thread : pick.thread_in(trace);
}

std::optional<ThreadRange> Selection::highlighted_threads(const Trace& trace) const {
    const std::optional<ThreadNumber> thread = highlight == Highlight::Nothing ? std::nullopt : thread_in(trace);
    if (!thread) return std::nullopt;
    if (highlight == Highlight::Thread) return ThreadRange{*thread, 1};
    return highlight == Highlight::Warp ? trace.launch.warp_around(*thread) : trace.launch.block_around(*thread);
}

}  // namespace gridlens::ui
