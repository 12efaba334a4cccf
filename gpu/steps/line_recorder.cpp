#include "gpu/steps/line_recorder.h"

#include <algorithm>
#include <utility>

#include "gpu/expression/tokens.h"
#include "gpu/ptx/loops.h"

namespace gridlens::steps {

LineRecorder::LineRecorder(BlockRun& run, const Source& source) : run_(run), latest_lines_(run.threads()) {
    for (const source::Token& token : source::tokenize(source.text))
        if (token.is_any({"return", "break", "continue"})) leaving_lines_.insert(token.line);
}

const LineRecorder::Loops& LineRecorder::loops_of(const KernelFunction& function) {
    const auto [entry, is_new] = loops_.try_emplace(&function);
    Loops& found = entry->second;
    if (!is_new) return found;
    found.around.resize(function.code.body.size(), Line::none);
    std::vector<ptx::Loop> loops = ptx::find_loops(function.code);
    std::ranges::sort(loops, std::greater(), [](const ptx::Loop& loop) { return loop.body.size(); });
    for (const ptx::Loop& loop : loops) {
        if (found.around[loop.head] != Line::none ||
            std::ranges::any_of(loop.body, [&](std::size_t at) { return is_block_barrier(function.code.body[at]); }))
            continue;
        for (const std::size_t at : loop.body) found.around[at] = loop_count_;
        found.heads.insert(loop.head);
        ++loop_count_;
    }
    return found;
}

void LineRecorder::start_line(const emulator::ExecutionPoint& point) {
    lines_by_depth_.resize(point.depth(), Line::none);
    const auto caller = std::find_if(lines_by_depth_.rbegin(), lines_by_depth_.rend(),
                                     [](std::uint32_t line) { return line != Line::none; });
    run_.lines.push_back({.site = point.site(),
                          .function = &point.function,
                          .depth = point.depth(),
                          .at = static_cast<std::uint32_t>(point.at),
                          .caller = caller != lines_by_depth_.rend() ? *caller : Line::none,
                          .barriers = point.thread(std::countr_zero(point.lanes)).barriers});
    lines_by_depth_.push_back(run_.end() - 1);
    run_.lanes.resize(run_.lanes.size() + run_.launch.warps_per_block());
    does_work_.push_back(false);
    has_access_ = false;
}

void LineRecorder::add(const emulator::ExecutionPoint& point) {
    const ptx::Instruction& instruction = point.instruction();
    // Each warp shows the same instruction in turn, and only the first of them can start a line.
    const bool is_first_warp = std::exchange(previous_, &instruction) != &instruction;
    const rules::ThreadState& first = point.thread(std::countr_zero(point.lanes));
    if (run_.lines.empty() || first.barriers != run_.lines.back().barriers) start_line(point);
    // The toolkit's code counts as part of the line that calls it.
    const bool is_own_code = instruction.location != 0 && run_.log.kernel->sites[point.site()].line != 0;
    if (is_first_warp && (is_own_code || &point.function == run_.lines.back().function)) {
        const Loops& loops = loops_of(point.function);
        const bool is_head = loops.heads.contains(point.at);
        const Line& current = run_.lines.back();
        if ((is_own_code && (current.site != point.site() || current.depth != point.depth())) ||
            (is_head && (has_access_ || current.starts_turn)))
            start_line(point);
        Line& line = run_.lines.back();
        const std::uint32_t callers_loop = line.caller != Line::none ? run_.lines[line.caller].loop : Line::none;
        line.at = static_cast<std::uint32_t>(point.at);
        line.loop = callers_loop != Line::none ? callers_loop : loops.around[point.at];
        line.starts_turn |= is_head && callers_loop == Line::none;
    }
    run_.lines.back().is_barrier |= is_block_barrier(instruction);
    has_access_ |= point.access != nullptr;
    if (instruction.guard || !instruction.is({ptx::Opcode::Mov, ptx::Opcode::Bra})) does_work_.back() = true;
    const std::uint32_t lane_zero = point.thread(0).number - first.block_first;
    run_.lanes[std::size_t{run_.end() - 1} * run_.launch.warps_per_block() + lane_zero / warp_size] |= point.lanes;
    emulator::for_each_lane(point.lanes, [&](std::uint32_t lane) { latest_lines_[lane_zero + lane] = run_.end() - 1; });
}

void LineRecorder::finish() {
    for (const Access& access : run_.accesses) does_work_[access.line] = true;
    const std::size_t warps = run_.launch.warps_per_block();
    std::vector<std::uint32_t> new_index(run_.lines.size());
    std::uint32_t kept = 0;
    bool starts_turn = false;
    for (std::uint32_t index = 0; index < run_.end(); ++index) {
        Line line = run_.lines[index];
        starts_turn |= line.starts_turn;
        new_index[index] = kept;
        if (!does_work_[index] && !leaving_lines_.contains(run_.where(index).line)) continue;
        line.starts_turn = std::exchange(starts_turn, false);
        if (line.caller != Line::none) line.caller = new_index[line.caller];
        std::copy_n(&run_.lanes[index * warps], warps, &run_.lanes[kept * warps]);
        run_.lines[kept++] = line;
    }
    run_.lines.resize(kept);
    run_.lanes.resize(kept * warps);
    for (Access& access : run_.accesses) access.line = new_index[access.line];
    // An assignment is seen only before the thread's next instruction, when other warps may be in the next line.
    std::ranges::stable_sort(run_.accesses, {}, &Access::line);
    for (std::uint32_t index = 0; index < kept; ++index)
        run_.lines[index].first_access = static_cast<AccessIndex>(
            std::ranges::lower_bound(run_.accesses, index, {}, &Access::line) - run_.accesses.begin());
}

}  // namespace gridlens::steps
