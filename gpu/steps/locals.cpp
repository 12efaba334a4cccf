#include "gpu/steps/locals.h"

#include <algorithm>

#include "gpu/replay/thread_history.h"

namespace gridlens::steps {
namespace {

bool is_in_scope(const Array& array, const Line& line) {
    return array.function == line.function && array.depth == line.depth && array.begin <= line.at &&
           line.at < array.end;
}

/// Whether the thread has left the variable's scope between two lines, so that its value is from an earlier turn.
bool has_left_scope(const BlockRun& run, const Array& variable, std::uint32_t thread, std::uint32_t first,
                    std::uint32_t last) {
    if (variable.is_parameter || (variable.depth == 0 && variable.begin == 0)) return false;
    for (std::uint32_t index = last; index > first; --index)
        if (const Line& line = run.lines[index];
            line.depth <= variable.depth && !is_in_scope(variable, line) && run.runs(index, thread))
            return true;
    return false;
}

}  // namespace

std::optional<std::uint32_t> latest_line(const BlockRun& run, std::uint32_t thread, Time time) {
    while (time-- > 0)
        if (run.runs(time, thread)) return time;
    return std::nullopt;
}

std::vector<Local> locals_at(const BlockRun& run, std::uint32_t thread, Time time) {
    const std::optional<std::uint32_t> latest = latest_line(run, thread, time);
    std::vector<std::uint32_t> stack;
    for (std::uint32_t line = latest.value_or(Line::none); line != Line::none; line = run.lines[line].caller)
        stack.insert(stack.begin(), line);
    std::vector<Local> locals;
    for (const std::uint32_t line : stack) {
        for (std::uint32_t index = 0; index < run.arrays.size(); ++index) {
            const Array& array = run.arrays[index];
            if (!is_in_scope(array, run.lines[line])) continue;
            Local local{index, {}};
            if (array.kind == Array::Variable) {
                const auto writes = run.writes_to({index, thread}, run.accesses_before(time));
                if (writes.empty() || has_left_scope(run, array, thread, run.accesses[writes.back()].line, line))
                    continue;
                local.write = writes.back();
            }
            std::erase_if(locals, [&](const Local& outer) { return run.arrays[outer.array].name == array.name; });
            locals.push_back(local);
        }
    }
    return locals;
}

source::Number number_of(const BlockRun& run, AccessIndex access) {
    return replay::number_from(run.field_of(run.accesses[access]), run.accesses[access].bits);
}

std::vector<AccessIndex> common_variables(const BlockRun& run, Time time) {
    std::vector<AccessIndex> common;
    for (const Local& local : locals_at(run, 0, time))
        if (local.write && !run.accesses[*local.write].is_unset) common.push_back(*local.write);
    for (std::uint32_t thread = 1; thread < run.threads() && !common.empty(); ++thread) {
        const std::vector<Local> own = locals_at(run, thread, time);
        std::erase_if(common, [&](AccessIndex first) {
            const auto same = std::ranges::find(own, run.accesses[first].cell.array, &Local::array);
            return same == own.end() || run.accesses[*same->write].is_unset ||
                   run.accesses[*same->write].bits != run.accesses[first].bits;
        });
    }
    return common;
}

}  // namespace gridlens::steps
