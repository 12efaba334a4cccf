#include "gpu/analysis/value_findings.h"

#include <set>

#include "gpu/analysis/unused_input.h"
#include "gpu/replay/log_queries.h"
#include "gpu/source/never_set.h"

namespace gridlens {
namespace {

using replay::Edge;
using replay::Event;

/// The nodes that reach a result. A false alarm costs more than a miss, so doubt is settled differently for each rule.
/// To blame an undefined value, it must `surely` matter: branches inside library functions and picked bits don't count.
replay::NodeSet reaching_a_result(const replay::ExecutionLog& log, const BoundLaunch& bound, bool surely) {
    replay::NodeSet reaching(log);
    for (std::size_t index = 0; index < log.events.size(); ++index) {
        const Event& event = log.events[index];
        if (event.kind == Event::Print || (event.kind == Event::Branch && !(surely && event.is_in_library)))
            reaching[index] = event.lanes;
        if (event.kind == Event::Load || event.kind == Event::Store)
            add_inputs(log, event, event.lanes, Edge::Address, reaching);
        emulator::for_each_lane(event.kind == Event::Store ? event.lanes : 0, [&](std::uint32_t lane) {
            if (is_global_region(log, bound, log.place_of(event, lane).region))
                reaching[index] |= emulator::lane_bits[lane];
        });
    }
    walk_backwards(log, reaching, replay::every_edge, surely);
    return reaching;
}

void add_undefined_values(const replay::ExecutionLog& log, const Scenario& scenario, const replay::NodeSet& mattering,
                          std::vector<Finding>& findings) {
    std::set<std::pair<std::string, int>> variables;
    for (const auto& [node, name, line, element] : log.unset_reads) {
        if (!mattering.has(node) || !variables.emplace(name, line).second) continue;
        const Event& event = log.events[node / warp_size];
        // The copy of an unset register has no line of its own, and the kernel's first line has the right file.
        const std::string& file = log.kernel->sites[event.site != 0                ? event.site
                                                    : log.kernel->sites.size() > 1 ? 1
                                                                                   : 0]
                                      .file;
        findings.push_back({UnsetVariable{name, element, event.first_thread + node % warp_size, {file, line}}});
    }
    for (const auto& [name, line] : source::find_never_set(scenario.source.text, scenario.kernel))
        if (variables.emplace(name, line).second)
            findings.push_back({UnsetVariable{name, {}, 0, {scenario.source.name, line}}});
    std::set<std::uint32_t> sites;
    for (std::size_t index = 0; index < log.events.size(); ++index)
        if (const Event& event = log.events[index];
            event.kind == Event::AbsentLane && mattering[index] != 0 && sites.insert(event.site).second)
            findings.push_back({AbsentLane{event.first_thread + std::countr_zero(event.lanes), event.detail,
                                           log.kernel->sites[event.site]}});
}

void add_row_wraps(const replay::ExecutionLog& log, const replay::NodeSet& mattering, std::vector<Finding>& findings) {
    std::set<std::pair<std::string, SourceLine>> reported;
    for (const auto& [access, use] : log.index_checks.row_uses) {
        // Only the edge of a row wraps. Where most accesses do, the index means something else.
        if (use.has_far_column || use.wrapped > use.inside) continue;
        for (const auto& [node, wrap] : use.examples)
            if ((wrap.writes || mattering.has(node)) && reported.emplace(wrap.buffer, wrap.where).second)
                findings.push_back({wrap});
    }
}

}  // namespace

std::vector<Finding> list_value_findings(const replay::ExecutionLog& log, const BoundLaunch& bound, const Trace& trace,
                                         bool has_errors) {
    std::vector<Finding> findings;
    findings.reserve(log.index_checks.bad_subscripts.size());
    for (const auto& [array, bad] : log.index_checks.bad_subscripts) findings.push_back({bad});
    if (!has_errors && findings.empty()) {
        const replay::NodeSet mattering = reaching_a_result(log, bound, true);
        add_undefined_values(log, bound.scenario, mattering, findings);
        add_row_wraps(log, mattering, findings);
        for (UnusedInput& unused : find_unused_input(log, bound, trace, reaching_a_result(log, bound, false)))
            findings.push_back({std::move(unused)});
    }
    for (Finding& finding : findings) finding.is_from_log = true;
    return findings;
}

}  // namespace gridlens
