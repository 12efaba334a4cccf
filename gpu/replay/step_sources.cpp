#include "gpu/replay/step_sources.h"

namespace gridlens::replay {

StepSources::Set StepSources::inputs_of(const ExecutionLog& log, const Event& event, std::uint32_t lane) const {
    // What a load from shared or global memory gives is a step of its own, whoever stored it.
    const bool is_step = event.kind == Event::Load && log.place_of(event, lane).region != rules::local_region;
    const int position = std::popcount(event.lanes & ((Mask{1} << lane) - 1));
    Set inputs;
    for (std::uint32_t index = 0; index < event.edge_count; ++index) {
        const Edge& edge = log.edges[event.first_edge + index];
        if (is_step && edge.kind == Edge::Data) continue;
        const Node from = edge.form == Edge::SameLane ? node_of(edge.target, lane) : log.nodes[edge.target + position];
        if (const auto found = sources_.find(from); found != sources_.end()) inputs |= found->second;
    }
    return inputs;
}

StepSources::Set StepSources::of(const ExecutionLog& log, const Moment& access, std::uint32_t lane, std::size_t step) {
    Set of_access;
    for (; next_event_ < access.end_event; ++next_event_) {
        const Event& event = log.events[next_event_];
        if (event.first_thread != access.first_thread || (event.lanes >> lane & 1) == 0) continue;
        Set inputs = inputs_of(log, event, lane);
        if (next_event_ >= access.first_event && (event.kind == Event::Load || event.kind == Event::Store)) {
            of_access |= inputs;
            inputs.set(step);
        }
        if (inputs.any()) sources_[node_of(next_event_, lane)] = inputs;
    }
    return of_access;
}

}  // namespace gridlens::replay
