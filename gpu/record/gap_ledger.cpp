#include "gpu/record/gap_ledger.h"

#include <algorithm>
#include <utility>

namespace gridlens::record {
namespace {

void withdraw(RuntimeCall& call, FindingKind kind, const std::string& buffer) {
    LaunchReport report = *call.report;
    std::vector<Finding>& findings = report.outcome.findings;
    const auto found = std::ranges::find_if(
        findings, [&](const Finding& each) { return each.kind() == kind && each.buffer() == buffer; });
    const auto place = static_cast<std::size_t>(found - findings.begin());
    findings.erase(found);
    for (Cause& cause : report.causes) {
        std::erase(cause.findings, place);
        for (std::size_t& index : cause.findings) index -= index > place ? 1 : 0;
    }
    std::erase_if(report.causes, [](const Cause& cause) { return cause.findings.empty(); });
    call.report = std::make_shared<LaunchReport>(std::move(report));
    // The window runs the launch again by itself, and must not bring the finding back.
    if (!call.scenario) return;
    const auto scenario = std::make_shared<Scenario>(*call.scenario);
    scenario->recorded->divided_buffers.insert(buffer);
    call.scenario = scenario;
}

}  // namespace

void GapLedger::enter(std::size_t call_index, const Outcome& outcome, std::span<const Footprint> footprints) {
    if (!outcome.trace) return;
    for (const BufferTrace& traced : outcome.trace->buffers) {
        if (std::cmp_equal(traced.writes.touched.count, traced.buffer.shape.count()))
            written_whole_.emplace(traced.buffer.address, outcome.kernel_name);
        if (traced.is_written_under_guards) maybe_written_.insert(traced.buffer.address);
        if (outcome.trace->sampled_blocks) maybe_read_.insert(traced.buffer.address);
        std::int64_t& furthest = furthest_reads_[traced.buffer.address];
        if (traced.reads.touched.count != 0)
            furthest = std::max(furthest, (traced.reads.touched.last + 1) * std::int64_t{traced.buffer.type.bytes});
    }
    for (const Finding& finding : outcome.findings) {
        const auto* unused = std::get_if<UnusedInput>(&finding.detail);
        if (finding.kind() != FindingKind::Gap && (unused == nullptr || unused->kind != UnusedInput::UnreadEnd))
            continue;
        const BufferTrace& traced = *std::ranges::find(outcome.trace->buffers, finding.buffer(),
                                                       [](const BufferTrace& each) { return each.buffer.name; });
        const std::int64_t size = traced.buffer.type.bytes;
        if (unused != nullptr) {
            unread_ends_.push_back({call_index, unused->buffer, traced.buffer.address, unused->first * size});
            continue;
        }
        if (std::get<Gap>(finding.detail).never_touched) {
            untouched_.push_back({call_index, finding.buffer(), {traced.buffer.address, outcome.kernel_name}});
            continue;
        }
        Pieces& pieces = by_allocation_[traced.buffer.address];
        pieces.bytes = traced.buffer.shape.count() * size;
        pieces.gaps.emplace_back(call_index, finding.buffer());
        for (const Footprint& footprint : footprints) {
            if (footprint.allocation != traced.buffer.address || !footprint.writes || footprint == pieces.latest)
                continue;
            pieces.have_varied |= first_overlap(pieces.written, footprint.bytes.ranges()).has_value();
            pieces.latest = footprint;
            std::ranges::copy(footprint.bytes.ranges(), std::back_inserter(pieces.written));
            pieces.written = merged(std::move(pieces.written));
        }
    }
}

void GapLedger::settle(Transcript& transcript, const std::set<Address>& seen_by_host) const {
    const bool is_cut_short = !transcript.exit_code;
    const auto is_covered = [&](std::uint64_t allocation) {
        if (is_cut_short || maybe_written_.contains(allocation)) return true;
        const auto pieces = by_allocation_.find(allocation);
        return pieces != by_allocation_.end() && pieces->second.written == ByteRanges{{0, pieces->second.bytes}};
    };
    for (const auto& [allocation, pieces] : by_allocation_) {
        if (!is_covered(allocation) && (!pieces.have_varied || seen_by_host.contains(allocation))) continue;
        for (const auto& [call_index, buffer] : pieces.gaps)
            withdraw(transcript.steps[call_index], FindingKind::Gap, buffer);
    }
    for (const Untouched& each : untouched_)
        if (written_whole_.contains(each.use) || is_covered(each.use.first))
            withdraw(transcript.steps[each.call_index], FindingKind::Gap, each.buffer);
    for (const UnreadEnd& end : unread_ends_)
        if (is_cut_short || maybe_read_.contains(end.allocation) || furthest_reads_.at(end.allocation) > end.first_byte)
            withdraw(transcript.steps[end.call_index], FindingKind::UnusedInput, end.buffer);
}

}  // namespace gridlens::record
