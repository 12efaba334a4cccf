#include "gpu/record/keeping.h"

#include <algorithm>

namespace gridlens::record {
namespace {

void drop_data(Scenario& scenario) {
    scenario.source = Source{scenario.source.name, {}};
    for (auto& [name, spec] : scenario.buffers) spec.snapshot = {};
    scenario.recorded = RecordedCall{{}, std::move(scenario.recorded->pointers), {}};
}

std::size_t source_bytes(const Source& source) {
    std::size_t bytes = source.text.size();
    for (const auto& [name, text] : source.headers) bytes += text.size();
    return bytes;
}

void drop_gap(LaunchReport& report, const std::string& buffer) {
    std::vector<Finding>& findings = report.outcome.findings;
    const auto gap = std::ranges::find_if(
        findings, [&](const Finding& each) { return each.kind() == FindingKind::Gap && each.buffer() == buffer; });
    const auto place = static_cast<std::size_t>(gap - findings.begin());
    findings.erase(gap);
    for (Cause& cause : report.causes) {
        std::erase(cause.findings, place);
        for (std::size_t& index : cause.findings) index -= index > place ? 1 : 0;
    }
    std::erase_if(report.causes, [](const Cause& cause) { return cause.findings.empty(); });
}

}  // namespace

LaunchReport without_data(LaunchReport report) {
    Outcome& outcome = report.outcome;
    drop_data(outcome.scenario);
    for (Cause& cause : report.causes)
        if (cause.remedy) drop_data(*cause.remedy);
    outcome.arguments = {std::move(outcome.arguments.buffers), {}, {}, {}};
    for (Buffer& buffer : outcome.arguments.buffers) buffer.data = buffer.written = nullptr;
    if (outcome.trace) {
        for (BufferTrace& traced : outcome.trace->buffers) {
            traced.buffer.data = traced.buffer.written = nullptr;
            traced.before = traced.after = traced.written = traced.reads.cells = traced.writes.cells = nullptr;
        }
        outcome.trace->active_threads.reset();
        outcome.trace->written_variables.clear();
        outcome.trace->traffic.reset();
    }
    if (const auto traffic = report.profile.traffic)
        report.profile.traffic = std::make_shared<Traffic>(Traffic{traffic->accesses, {}, {}});
    return report;
}

void DataBudget::count(const Scenario& scenario, int change) {
    const auto hold = [&](const std::shared_ptr<const Bytes>& data) {
        if (!data) return;
        const int holders = holders_[data.get()] += change;
        if (holders == (change > 0 ? 1 : 0)) held_ += change * data->size();
        if (holders == 0) holders_.erase(data.get());
    };
    for (const auto& [name, spec] : scenario.buffers) {
        hold(spec.snapshot.data);
        hold(spec.snapshot.written);
    }
    for (const auto& [name, data] : scenario.recorded->variables) hold(data);
    held_ += change * (sizeof scenario + source_bytes(scenario.source));
}

void DataBudget::offer(Transcript& transcript, std::size_t step, const Scenario& scenario, bool is_notable) {
    DataBudget alone(room_);
    alone.count(scenario, 1);
    if (alone.held_ > room_) return;
    count(scenario, 1);
    for (; is_notable && held_ > room_ && !ordinary_.empty(); ordinary_.pop_back()) {
        count(*transcript.steps[ordinary_.back()].scenario, -1);
        transcript.steps[ordinary_.back()].scenario.reset();
    }
    if (held_ > room_) return count(scenario, -1);
    transcript.steps[step].scenario = std::make_shared<Scenario>(scenario);
    if (!is_notable) ordinary_.push_back(step);
}

void GapLedger::enter(std::size_t step, const Outcome& outcome) {
    for (const Finding& finding : outcome.findings) {
        if (finding.kind() != FindingKind::Gap) continue;
        const BufferTrace& traced = *std::ranges::find(outcome.trace->buffers, finding.buffer(),
                                                       [](const BufferTrace& each) { return each.buffer.name; });
        Pieces& pieces = by_allocation_and_kernel_[{traced.buffer.address, outcome.kernel_name}];
        const std::int64_t size = traced.buffer.type.bytes;
        pieces.bytes = static_cast<std::int64_t>(traced.buffer.shape.count()) * size;
        pieces.gaps.emplace_back(step, finding.buffer());
        if (const ElementSpan& written = traced.writes.touched; written.count == written.last - written.first + 1)
            pieces.spans.emplace(written.first * size, (written.last + 1) * size);
    }
}

void GapLedger::settle(Transcript& transcript) const {
    for (const auto& [key, pieces] : by_allocation_and_kernel_) {
        std::int64_t covered = 0;
        for (const auto& [start, end] : pieces.spans)
            if (start <= covered) covered = std::max(covered, end);
        if (covered < pieces.bytes) continue;
        for (const auto& [step, buffer] : pieces.gaps) {
            auto report = std::make_shared<LaunchReport>(*transcript.steps[step].report);
            drop_gap(*report, buffer);
            transcript.steps[step].report = std::move(report);
        }
    }
}

}  // namespace gridlens::record
