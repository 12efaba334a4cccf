#include "gpu/analysis/findings.h"

#include <algorithm>

namespace gridlens {
namespace {

/// What all findings have in common. Each type in `Finding::detail` needs a `summary_of`.
struct FindingSummary {
    FindingKind kind{};
    std::string buffer{};
    SourceLine where{};
    std::optional<std::uint64_t> count{};
    FindingExample example{};
};

FindingSummary summary_of(const BrokenLimit& /*broken*/) { return {FindingKind::IllegalLaunch}; }

FindingSummary summary_of(const Fault& fault) {
    const FindingKind kind = fault.kind == rules::Misaligned          ? FindingKind::Misaligned
                             : fault.kind == rules::UninitialisedRead ? FindingKind::Uninitialized
                                                                      : FindingKind::OutOfBounds;
    FindingExample example{fault.thread, {}};
    if (fault.memory != MemoryKind::Nowhere && !is_piece(fault.memory))
        example.index = rules::element_holding(fault.offset, fault.element_bytes);
    return {kind, fault.name, fault.where, fault.threads, example};
}

FindingSummary summary_of(const EarlyStop& stop) {
    const bool is_endless = stop.reason == rules::Deadlock || stop.evidence != EndlessEvidence::Unknown;
    const FindingKind kind = stop.reason == rules::StackOverflow ? FindingKind::StackOverflow
                             : is_endless                        ? FindingKind::NoEnd
                                                                 : FindingKind::Stopped;
    return {kind, {}, stop.where, {}, {stop.thread, {}}};
}

FindingSummary summary_of(const Trapped& trapped) {
    return {FindingKind::Trap, {}, trapped.where, trapped.threads, {trapped.thread, {}}};
}

FindingSummary summary_of(const Gap& gap) {
    return {FindingKind::Gap, gap.buffer, {}, gap.untouched.count, {{}, gap.untouched.first}};
}

FindingSummary summary_of(const Race& race) {
    const FindingKind kind = race.idiom == RaceIdiom::None ? FindingKind::Race : FindingKind::PossibleRace;
    return {kind, race.name, race.first.where, race.elements, {race.first.thread, race.element}};
}

FindingSummary summary_of(const DivergentBarrier& barrier) {
    return {FindingKind::DivergentBarrier,
            {},
            barrier.where,
            barrier.threads,
            {barrier.absent.value_or(barrier.thread), {}}};
}

FindingSummary summary_of(const replay::BadSubscript& bad) {
    return {FindingKind::OutOfBounds, bad.name, bad.where, {}, {bad.thread, bad.element}};
}

FindingSummary summary_of(const replay::RowWrap& wrap) {
    return {FindingKind::RowWrap, wrap.buffer, wrap.where, {}, {wrap.thread, wrap.row * wrap.row_length + wrap.column}};
}

FindingSummary summary_of(const UnsetVariable& unset) {
    return {FindingKind::Uninitialized, unset.name, unset.where, {}, {unset.thread, unset.element}};
}

FindingSummary summary_of(const AbsentLane& absent) {
    return {FindingKind::AbsentLane, {}, absent.where, {}, {absent.thread, {}}};
}

FindingSummary summary_of(const UnusedInput& unused) {
    return {FindingKind::UnusedInput, unused.buffer, unused.where, unused.count, {{}, unused.first}};
}

FindingSummary summary_of(const replay::CornerFault& fault) {
    // Its thread may be one that a `ThreadNumber` cannot count.
    return {FindingKind::OutOfBounds, fault.buffer, fault.where, {}, {{}, fault.index}};
}

/// Whether the written elements are all but a border that is equally wide on every side, as a stencil leaves it.
bool leaves_even_border(const BufferTrace& traced) {
    constexpr std::int64_t widest_border = 8;
    const ElementSpan& written = traced.writes.touched;
    const auto elements = static_cast<std::int64_t>(traced.buffer.shape.count());
    if (written.first == 0 || written.first + written.last != elements - 1) return false;
    for (std::int64_t border = 1; border <= widest_border; ++border) {
        // A flat buffer may hold rows, whose length then follows from where the writes begin.
        const std::int64_t row = written.first / border - 1;
        std::vector<Dim3> shapes{traced.buffer.shape};
        if (traced.buffer.shape.rank() == 1 && row > 0 && elements % row == 0)
            shapes.push_back({static_cast<std::uint32_t>(row), static_cast<std::uint32_t>(elements / row)});
        for (const Dim3 shape : shapes) {
            std::int64_t first = 0;
            std::int64_t count = 1;
            for (int axis = shape.rank() - 1; axis >= 0; --axis) {
                first = first * shape[axis] + border;
                count *= shape[axis] >= 4 * border ? shape[axis] - 2 * border : 0;
            }
            if (first == written.first && count == written.count) return true;
        }
    }
    return false;
}

FindingSummary summarise(const Finding& finding) {
    return std::visit([](const auto& detail) { return summary_of(detail); }, finding.detail);
}

}  // namespace

FindingKind Finding::kind() const { return summarise(*this).kind; }

Severity Finding::severity() const { return severity_of(kind()); }

std::string Finding::buffer() const { return summarise(*this).buffer; }

SourceLine Finding::where() const { return summarise(*this).where; }

std::optional<std::uint64_t> Finding::count() const { return summarise(*this).count; }

FindingExample Finding::example() const { return summarise(*this).example; }

std::vector<Finding> list_findings(const Trace& trace) {
    std::vector<Finding> findings;
    if (trace.stop) findings.push_back({*trace.stop});
    if (trace.trapped) findings.push_back({*trace.trapped});
    // Threads that were cut short leave gaps that say nothing about the index math.
    const bool ran_through = !trace.stop && !trace.trapped;
    if (trace.divergent_barrier && ran_through) findings.push_back({*trace.divergent_barrier});
    for (const Fault& fault : trace.faults)
        if (ran_through || fault.kind != rules::UninitialisedRead) findings.push_back({fault});
    for (const Race& race : trace.races) findings.push_back({race});
    for (const BufferTrace& traced : trace.buffers) {
        const std::uint64_t elements = traced.buffer.shape.count();
        const bool never_touched = traced.reads.touched.count + traced.writes.touched.count == 0;
        const bool has_gap =
            never_touched ? !traced.buffer.is_const : traced.writes.touched.count != 0 && traced.untouched.count != 0;
        // The arrays in a struct have a fixed size, which is often only the most that it can hold.
        const bool has_own_size = !traced.buffer.is_indirect && traced.buffer.member_of.empty();
        if (has_gap && ran_through && !trace.sampled_blocks && has_own_size && !leaves_even_border(traced))
            findings.push_back({Gap{traced.buffer.name, traced.untouched, elements, never_touched}});
    }
    std::ranges::stable_sort(findings, {}, &Finding::severity);
    return findings;
}

Direction Finding::direction() const {
    return std::visit(
               [](const auto& values) {
                   if constexpr (requires { values.writes; })
                       return values.writes;
                   else if constexpr (std::is_same_v<decltype(values), const Fault&>)
                       return values.kind != rules::BadRead && values.kind != rules::UninitialisedRead;
                   else
                       return !std::is_same_v<decltype(values), const UnusedInput&>;
               },
               detail)
               ? Direction::Writes
               : Direction::Reads;
}

bool has_any(const std::vector<Finding>& findings, Severity severity) {
    return std::ranges::count(findings, severity, &Finding::severity) != 0;
}

}  // namespace gridlens
