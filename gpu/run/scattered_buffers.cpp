#include "gpu/run/scattered_buffers.h"

#include <algorithm>
#include <unordered_map>

#include "gpu/lower/compiled_kernel.h"
#include "gpu/lower/data_dependence.h"
#include "gpu/replay/log_queries.h"

namespace gridlens {
namespace {

bool is_filled_by_program(const BoundLaunch& bound, const Buffer& buffer) {
    return bound.scenario.recorded && !buffer.written;
}

bool has_vote(const Kernel& kernel) {
    return std::ranges::any_of(kernel.functions, [](const KernelFunction& function) {
        return std::ranges::count(function.code.body, ptx::Opcode::Vote, &ptx::Instruction::opcode) != 0;
    });
}

/// Notes which threads store to one buffer, and how many branches on data they pass in between.
class StorePattern {
public:
    void add_branch(const replay::Event& branch) {
        emulator::for_each_lane(branch.lanes,
                                [&](std::uint32_t lane) { ++threads_[branch.first_thread + lane].branches; });
    }

    void add_store(const replay::Event& store) {
        emulator::for_each_lane(store.lanes, [&](std::uint32_t lane) {
            Thread& thread = threads_[store.first_thread + lane];
            // The branches before the first store include those in front of the loop.
            is_irregular_ |=
                thread.stores >= 2 && store.site == thread.site && thread.branches != thread.earlier_branches;
            thread = {store.site == thread.site ? thread.stores + 1 : 1, store.site, 0, thread.branches};
            storers_[store.site].insert(store.first_thread + lane);
        });
    }

    /// Whether a loop stores only in the turns that the data picks, as one does that appends to its thread's own list.
    [[nodiscard]] bool is_irregular() const { return is_irregular_; }
    [[nodiscard]] bool is_skipped_after_branch() const {
        return std::ranges::any_of(threads_, [](const auto& each) { return each.second.stores == 0; });
    }

    /// Whether all threads that store do so in one line, and only some of them in another, as when they raise a flag.
    [[nodiscard]] bool has_optional_store() const {
        const auto storers = std::ranges::count_if(threads_, [](const auto& each) { return each.second.stores != 0; });
        const auto is_by_all = [&](const auto& site) { return std::ssize(site.second) == storers; };
        return std::ranges::any_of(storers_, is_by_all) && !std::ranges::all_of(storers_, is_by_all);
    }

private:
    struct Thread {
        std::uint32_t stores = 0, site = 0;                ///< Those that came one after another from that site.
        std::uint32_t branches = 0, earlier_branches = 0;  ///< Since the latest store, and between the two latest.
    };

    std::unordered_map<ThreadNumber, Thread> threads_;
    std::map<std::uint32_t, std::set<ThreadNumber>> storers_;  ///< By site.
    bool is_irregular_ = false;
};

bool is_written_as_data_decides(const replay::ExecutionLog& log, const BoundLaunch& bound, std::size_t buffer) {
    StorePattern pattern;
    for (const replay::Event& event : log.events) {
        if (event.kind == replay::Event::Branch && !event.is_in_library) pattern.add_branch(event);
        if (event.kind == replay::Event::Store &&
            log.place_of(event, std::countr_zero(event.lanes)).region == log.kernel->buffer_region(buffer))
            pattern.add_store(event);
    }
    // The outcome of a vote is like data, even if the lanes vote on their own indices.
    const bool is_skipped =
        pattern.is_skipped_after_branch() || (has_vote(*log.kernel) && pattern.has_optional_store());
    return pattern.is_irregular() || (is_skipped && is_filled_by_program(bound, bound.arguments.buffers[buffer]));
}

}  // namespace

std::set<std::string> scattered_buffers(const replay::ExecutionLog& log, const Outcome& outcome) {
    const std::vector<Buffer>& buffers = outcome.arguments.buffers;
    std::set<std::string> names;
    for (const replay::Event& event : log.events) {
        if (event.kind != replay::Event::Store || !has_address_from_data(log, event)) continue;
        if (const auto written = elements_of(log, outcome, event, std::countr_zero(event.lanes)))
            names.insert(buffers[written->buffer].name);
    }
    for (std::size_t index = 0; outcome.scenario.recorded && index < buffers.size(); ++index)
        if (is_written_as_data_decides(log, outcome, index)) names.insert(buffers[index].name);
    return names;
}

void drop_gaps_by_first_block(Outcome& outcome, const TraceOptions& options, const std::stop_token& stop) {
    if (std::ranges::count(outcome.findings, FindingKind::Gap, &Finding::kind) == 0) return;
    if (const std::optional<replay::ExecutionLog> log = replay::log_blocks_alone(outcome, {0}, 1 << 16, options, stop))
        outcome.scattered_buffers = scattered_buffers(*log, outcome);
    else if (can_data_place_a_store(*outcome.kernel->optimised))
        // Without a log, there is no telling which buffer that store is to.
        for (const Buffer& buffer : outcome.arguments.buffers) outcome.scattered_buffers.insert(buffer.name);
    // A block alone never gets past `grid.sync()`, so what decides the stores after it stays unknown.
    for (const Buffer& buffer : outcome.arguments.buffers)
        if (outcome.kernel->optimised->syncs_grid && is_filled_by_program(outcome, buffer))
            outcome.scattered_buffers.insert(buffer.name);
    drop_gaps_left_by_data(outcome);
}

void drop_gaps_left_by_data(Outcome& outcome) {
    const Scenario& scenario = outcome.scenario;
    // If the grid is too small for the data, that is the likelier reason for a gap.
    if (!scenario.sizes[0].empty() && scenario.launch.grid.count() < scenario.fitted_grid().count()) return;
    std::erase_if(outcome.findings, [&](const Finding& finding) {
        return finding.kind() == FindingKind::Gap && outcome.scattered_buffers.contains(finding.buffer());
    });
}

}  // namespace gridlens
