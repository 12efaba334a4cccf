#include "gpu/steps/step_list.h"

#include <algorithm>

#include "gpu/steps/locals.h"

namespace gridlens::steps {
namespace {

/// Setting a sum to zero is no work that a figure could show.
bool is_work(const BlockRun& run, AccessIndex access) {
    return run.array_of(access).is_memory() || (run.array_of(access).is_drawn() && !run.inputs_of(access).empty());
}

bool has_work(const BlockRun& run, Step step) {
    for (AccessIndex index = run.accesses_before(step.begin); index < run.accesses_before(step.end); ++index)
        if (is_work(run, index)) return true;
    return false;
}

/// A part without work, such as the last test of a loop's condition, joins a neighbour.
void add_turns(const BlockRun& run, Step span, std::vector<Step>& steps) {
    const std::size_t first = steps.size();
    Step turn{span.begin, span.begin};
    for (Time time = span.begin + 1; time <= span.end; ++time) {
        if (time < span.end && !run.lines[time].starts_turn && run.lines[time].loop == run.lines[time - 1].loop)
            continue;
        const bool is_kept = has_work(run, {turn.end, time});
        turn.end = time;
        if (!is_kept) continue;
        steps.push_back(turn);
        turn.begin = time;
    }
    if (steps.size() == first) steps.push_back(span);
    steps.back().end = span.end;
}

bool is_equal_in_its_threads(const BlockRun& run, AccessIndex assignment, AccessIndex at) {
    for (std::uint32_t thread = 0; thread < run.threads(); ++thread) {
        if (!run.runs(run.accesses[at].line, thread)) continue;
        const auto writes = run.writes_to({run.accesses[assignment].cell.array, thread}, at);
        if (writes.empty() || run.accesses[writes.back()].bits != run.accesses[assignment].bits) return false;
    }
    return true;
}

/// The counters in scope at the access `last`, that have not changed since `first`.
std::vector<AccessIndex> counters_between(const BlockRun& run, AccessIndex first, AccessIndex last) {
    const Access& work = run.accesses[last];
    std::vector<AccessIndex> counters;
    for (const Local& local : locals_at(run, work.thread, work.line + 1)) {
        if (!run.arrays[local.array].is_counter) continue;
        const auto writes = run.writes_to({local.array, work.thread}, last);
        if (!writes.empty() && writes.back() < first && is_equal_in_its_threads(run, writes.back(), last))
            counters.push_back(writes.back());
    }
    return counters;
}

}  // namespace

std::vector<Step> cut_into_steps(const BlockRun& run, Grain grain) {
    std::vector<Step> steps;
    Time begin = 0;
    for (Time time = 1; time <= run.end(); ++time) {
        if (time < run.end() && grain != Grain::Line && run.lines[time].barriers == run.lines[time - 1].barriers)
            continue;
        if (grain == Grain::Turn)
            add_turns(run, {begin, time}, steps);
        else
            steps.push_back({begin, time});
        begin = time;
    }
    return steps;
}

Grain usual_grain(const BlockRun& run) {
    const bool shuffles = std::ranges::count(run.arrays, Array::Shuffled, &Array::role) != 0;
    if (run.lines.back().barriers != 0 && !shuffles) return Grain::Barrier;
    return cut_into_steps(run, Grain::Turn).size() > 1 ? Grain::Turn : Grain::Line;
}

StepLabel label_of(const BlockRun& run, Step step) {
    StepLabel label{{}, INT32_MAX, 0};
    const auto add_line = [&](std::uint32_t line) {
        label.first_line = std::min(label.first_line, run.where(line).line);
        label.last_line = std::max(label.last_line, run.where(line).line);
    };
    std::optional<AccessIndex> first;
    AccessIndex last = 0;
    for (std::uint32_t line = step.begin; line < step.end; ++line) {
        for (AccessIndex index = run.accesses_before(line); index < run.accesses_before(line + 1); ++index) {
            if (!is_work(run, index)) continue;
            if (!first) first = index;
            last = index;
            add_line(line);
            break;
        }
    }
    if (!first) {
        add_line(step.end - 1);
        return label;
    }
    const std::uint32_t work_line = run.accesses[last].line;
    const std::uint32_t loop = run.lines[work_line].loop;
    for (std::uint32_t line = work_line + 1; loop != Line::none && line > 0 && run.lines[line - 1].loop == loop; --line)
        label.turn += run.lines[line - 1].starts_turn ? 1 : 0;
    // A barrier may stand at the top of its loop, so the counters are taken where the work is done, not at the end. The
    // last turn of such a loop is then in one step with what follows the loop.
    label.counters = counters_between(run, *first, last);
    if (label.counters.empty() && run.lines[run.accesses[*first].line].loop == Line::none)
        label.counters = counters_between(run, *first, *first);
    return label;
}

std::set<int> lines_of(const BlockRun& run, Step step, const std::string& file) {
    const StepLabel label = label_of(run, step);
    std::set<int> lines;
    for (Time time = step.begin; time < step.end; ++time)
        if (const SourceLine& where = run.where(time);
            where.file == file && where.line >= label.first_line && where.line <= label.last_line)
            lines.insert(where.line);
    return lines;
}

std::vector<bool> accessing_threads(const BlockRun& run, Step step, bool counts_variables) {
    std::vector<bool> active(run.threads());
    for (AccessIndex index = run.accesses_before(step.begin); index < run.accesses_before(step.end); ++index) {
        const Array& array = run.array_of(index);
        if (counts_variables ? is_work(run, index) : array.is_memory() && array.kind != Array::Constant)
            active[run.accesses[index].thread] = true;
    }
    return active;
}

}  // namespace gridlens::steps
