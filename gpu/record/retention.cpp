#include "gpu/record/retention.h"

#include <algorithm>

namespace gridlens::record {
namespace {

void drop_data(Scenario& scenario) {
    scenario.source = Source{scenario.source.name, {}};
    for (auto& [name, spec] : scenario.buffers) spec.snapshot = {};
    scenario.recorded = RecordedLaunch{{}, std::move(scenario.recorded->pointers), {}};
}

std::size_t source_bytes(const Source& source) {
    std::size_t bytes = source.text.size();
    for (const auto& [name, text] : source.headers) bytes += text.size();
    return bytes;
}

template <class ScenarioType>
void for_each_storage(ScenarioType& scenario, const auto& visit) {
    for (auto& [name, spec] : scenario.buffers) {
        if (spec.snapshot.data) visit(spec.snapshot.data);
        if (spec.snapshot.written) visit(spec.snapshot.written);
    }
    for (auto& [name, data] : scenario.recorded->variables) visit(data);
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
    for_each_storage(scenario, [&](const StoragePtr& data) {
        const int holders = holders_[data.get()] += change;
        if (holders == (change > 0 ? 1 : 0)) held_ += change * data->size();
        if (holders == 0) holders_.erase(data.get());
    });
    held_ += change * (sizeof scenario + source_bytes(scenario.source));
}

void DataBudget::offer(Transcript& transcript, std::size_t call_index, Scenario scenario, bool is_notable) {
    DataBudget alone(budget_);
    alone.count(scenario, 1);
    if (alone.held_ > budget_) return;
    // What is kept must not take up the card's memory. It is not fetched only to be dropped again.
    std::map<const Storage*, std::size_t> new_bytes;
    for_each_storage(scenario, [&](const StoragePtr& data) {
        if (!holders_.contains(data->on_host_already())) new_bytes[data.get()] = data->size();
    });
    std::size_t total = held_;
    for (const auto& [data, bytes] : new_bytes) total += bytes;
    if (!is_notable && total > budget_) return;
    for_each_storage(scenario, [](StoragePtr& data) { data = on_host(data); });
    count(scenario, 1);
    for (; is_notable && held_ > budget_ && !ordinary_.empty(); ordinary_.pop_back()) {
        count(*transcript.steps[ordinary_.back()].scenario, -1);
        transcript.steps[ordinary_.back()].scenario.reset();
    }
    if (held_ > budget_) return count(scenario, -1);
    transcript.steps[call_index].scenario = std::make_shared<Scenario>(std::move(scenario));
    if (!is_notable) ordinary_.push_back(call_index);
}

}  // namespace gridlens::record
