#include "gpu/analysis/findings.h"

#include <algorithm>

namespace gridlens {

FindingKind Finding::kind() const {
    if (const auto* fault = std::get_if<Fault>(&detail))
        return fault->kind == rules::Misaligned  ? FindingKind::Misaligned
               : fault->kind == rules::UnsetRead ? FindingKind::Uninitialized
                                                 : FindingKind::OutOfBounds;
    if (const auto* race = std::get_if<Race>(&detail))
        return race->idiom == Idiom::None ? FindingKind::Race : FindingKind::PossibleRace;
    if (std::holds_alternative<SplitBarrier>(detail)) return FindingKind::DivergentBarrier;
    if (std::holds_alternative<BrokenLimit>(detail)) return FindingKind::IllegalLaunch;
    if (const auto* stop = std::get_if<Stop>(&detail)) {
        if (stop->reason == rules::StackOverflow) return FindingKind::StackOverflow;
        const bool is_endless = stop->reason == rules::Deadlock || stop->evidence != Endlessness::Unknown;
        return is_endless ? FindingKind::NoEnd : FindingKind::Stopped;
    }
    return std::holds_alternative<Trapped>(detail) ? FindingKind::Trap : FindingKind::Gap;
}

Severity severity_of(FindingKind kind) { return kind >= FindingKind::Gap ? Severity::Warning : Severity::Error; }

Severity Finding::severity() const { return severity_of(kind()); }

std::string Finding::buffer() const {
    if (const auto* fault = std::get_if<Fault>(&detail)) return fault->name;
    if (const auto* race = std::get_if<Race>(&detail)) return race->name;
    const auto* gap = std::get_if<Gap>(&detail);
    return gap != nullptr ? gap->buffer : std::string();
}

SourceLine Finding::where() const {
    if (const auto* race = std::get_if<Race>(&detail)) return race->first.where;
    return std::visit(
        [](const auto& values) {
            if constexpr (requires { values.where; })
                return values.where;
            else
                return SourceLine{};
        },
        detail);
}

std::optional<std::uint64_t> Finding::count() const {
    if (const auto* fault = std::get_if<Fault>(&detail)) return fault->threads;
    if (const auto* trapped = std::get_if<Trapped>(&detail)) return trapped->threads;
    if (const auto* gap = std::get_if<Gap>(&detail)) return gap->untouched.count;
    if (const auto* race = std::get_if<Race>(&detail)) return race->elements;
    if (const auto* split = std::get_if<SplitBarrier>(&detail)) return split->threads;
    return std::nullopt;
}

Instance Finding::example() const {
    if (const auto* fault = std::get_if<Fault>(&detail)) {
        if (fault->memory == MemoryKind::Nowhere) return {fault->thread, {}};
        const std::int64_t size = fault->element_bytes;
        return {fault->thread, (fault->offset >= 0 ? fault->offset : fault->offset - (size - 1)) / size};
    }
    if (const auto* stop = std::get_if<Stop>(&detail)) return {stop->thread, {}};
    if (const auto* trapped = std::get_if<Trapped>(&detail)) return {trapped->thread, {}};
    if (const auto* gap = std::get_if<Gap>(&detail)) return {{}, gap->untouched.first};
    if (const auto* race = std::get_if<Race>(&detail)) return {race->first.thread, race->element};
    if (const auto* split = std::get_if<SplitBarrier>(&detail)) return {split->absent.value_or(split->thread), {}};
    return {};
}

std::string_view name_of(FindingKind kind) {
    switch (kind) {
    case FindingKind::IllegalLaunch: return "illegal-launch";
    case FindingKind::OutOfBounds: return "out-of-bounds";
    case FindingKind::Misaligned: return "misaligned";
    case FindingKind::NoEnd: return "no-end";
    case FindingKind::Stopped: return "stopped";
    case FindingKind::StackOverflow: return "stack-overflow";
    case FindingKind::Trap: return "trap";
    case FindingKind::Gap: return "gap";
    case FindingKind::Race: return "race";
    case FindingKind::PossibleRace: return "possible-race";
    case FindingKind::Uninitialized: return "uninitialized";
    case FindingKind::DivergentBarrier: return "divergent-barrier";
    }
    return {};
}

std::string_view name_of(Severity severity) {
    return severity == Severity::Error ? "error" : severity == Severity::Warning ? "warning" : "hint";
}

std::vector<Finding> find_all(const Trace& trace) {
    std::vector<Finding> findings;
    if (trace.stop) findings.push_back({*trace.stop});
    if (trace.trapped) findings.push_back({*trace.trapped});
    // Threads that were cut short leave gaps that say nothing about the index math.
    const bool ran_through = !trace.stop && !trace.trapped;
    if (trace.split_barrier && ran_through) findings.push_back({*trace.split_barrier});
    for (const Fault& fault : trace.faults)
        if (ran_through || fault.kind != rules::UnsetRead) findings.push_back({fault});
    for (const Race& race : trace.races) findings.push_back({race});
    for (const BufferTrace& traced : trace.buffers) {
        const std::uint64_t elements = traced.buffer.shape.count();
        const bool never_touched = traced.reads.touched.count + traced.writes.touched.count == 0;
        const bool has_gap =
            never_touched ? !traced.buffer.is_const : traced.writes.touched.count != 0 && traced.untouched.count != 0;
        if (has_gap && ran_through && !traced.buffer.is_indirect)
            findings.push_back({Gap{traced.buffer.name, traced.untouched, elements, never_touched}});
    }
    std::ranges::stable_sort(findings, {}, &Finding::severity);
    return findings;
}

bool has_any(const std::vector<Finding>& findings, Severity severity) {
    return std::ranges::count(findings, severity, &Finding::severity) != 0;
}

}  // namespace gridlens
