#include "gpu/steps/breakpoints.h"

#include <algorithm>

#include "gpu/model/error.h"
#include "gpu/source/host_lines.h"
#include "gpu/steps/locals.h"

namespace gridlens::steps {
namespace {

template <class Test>
std::optional<Moment> first_thread(const BlockRun& run, std::uint32_t line, ThreadRange among, std::uint32_t preferred,
                                   Test passes) {
    if (run.runs(line, preferred) && passes(preferred)) return Moment{line, preferred};
    for (std::uint32_t thread = among.first; among.contains(thread); ++thread)
        if (run.runs(line, thread) && passes(thread)) return Moment{line, thread};
    return std::nullopt;
}

/// Going below line 0 wraps round to a large number, which also ends the search.
template <class Find>
std::optional<Moment> search_lines(const BlockRun& run, std::uint32_t from, bool forwards, Find find) {
    for (std::uint32_t line = forwards ? from + 1 : from - 1; line < run.end(); forwards ? ++line : --line)
        if (const std::optional<Moment> found = find(line)) return found;
    return std::nullopt;
}

std::optional<source::Number> built_in(const BlockRun& run, std::uint32_t thread, std::string_view name) {
    const Launch& launch = run.launch;
    if (name == "warpSize") return warp_size;
    const std::size_t axis = std::string_view("xyz").find(name.back());
    if (axis == std::string_view::npos || name.size() < 3) return std::nullopt;
    name.remove_suffix(1);
    if (name == "threadIdx.") return launch.block.unflatten(thread)[static_cast<int>(axis)];
    if (name == "blockIdx.") return launch.grid.unflatten(run.block)[static_cast<int>(axis)];
    if (name == "blockDim.") return launch.block[static_cast<int>(axis)];
    if (name == "gridDim.") return launch.grid[static_cast<int>(axis)];
    return std::nullopt;
}

}  // namespace

std::optional<Moment> next_line(const BlockRun& run, std::uint32_t from, bool forwards, ThreadRange followed,
                                std::uint32_t preferred) {
    return search_lines(run, from, forwards, [&](std::uint32_t line) {
        return first_thread(run, line, followed, preferred, [](std::uint32_t) { return true; });
    });
}

std::optional<Moment> next_breakpoint(const BlockRun& run, const Source& source, const Breakpoints& breakpoints,
                                      std::uint32_t from, bool forwards, ThreadRange followed,
                                      std::uint32_t preferred) {
    const auto constants = source::read_constants(source);
    std::map<int, bool> was_evaluated;
    const auto holds = [&](Moment moment, const Breakpoints::value_type& breakpoint) {
        const auto value =
            source::evaluate(breakpoint.second, [&](std::string_view name) -> std::optional<source::Number> {
                if (const auto known = built_in(run, moment.thread, name)) return known;
                for (const Local& local : locals_at(run, moment.thread, moment.line + 1))
                    if (local.write && run.arrays[local.array].name == name) return number_of(run, *local.write);
                const auto constant = constants.find(name);
                return constant != constants.end() ? std::optional(constant->second) : std::nullopt;
            });
        was_evaluated[breakpoint.first] |= value.has_value();
        return value && std::visit([](auto number) { return number != 0; }, *value);
    };
    const std::optional<Moment> found =
        search_lines(run, from, forwards, [&](std::uint32_t line) -> std::optional<Moment> {
            const auto breakpoint = breakpoints.find(run.where(line).line);
            if (breakpoint == breakpoints.end() || run.where(line).file != source.name) return std::nullopt;
            const bool has_condition = !breakpoint->second.empty();
            return first_thread(run, line, has_condition ? ThreadRange{0, run.threads()} : followed, preferred,
                                [&](std::uint32_t thread) {
                                    return !has_condition || holds({line, thread}, *breakpoint);
                                });
        });
    for (const auto& [line, is_understood] : was_evaluated)
        if (!is_understood) throw Error(ErrorKind::BadCondition, {breakpoints.at(line), std::to_string(line)});
    return found;
}

std::optional<FindingMoment> moment_of(const BlockRun& run, const Finding& finding) {
    const FindingExample example = finding.example();
    const auto* race = std::get_if<Race>(&finding.detail);
    const std::optional<std::uint32_t> array = run.find_array(finding.buffer());
    const std::uint32_t thread = example.thread.value_or(0) % run.threads();
    const auto is_its_thread = [&](const Access& access) {
        const ThreadNumber number = run.block * run.threads() + access.thread;
        if (race == nullptr) return !example.thread || access.thread == thread;
        return run.lines[access.line].barriers == race->first.barriers &&
               (number == race->first.thread || (race->second && number == race->second->thread));
    };
    // A race is shown once both of its sides have happened. Any other finding may come from the optimised build, which
    // moves code, so its line is only preferred.
    std::optional<FindingMoment> found;
    for (const Access& access : run.accesses) {
        if (!array || !example.index || access.cell != Cell{*array, *example.index} || !is_its_thread(access)) continue;
        const FindingMoment here{{access.line, access.thread}, access.cell};
        if (race == nullptr && run.where(access.line) == finding.where()) return here;
        if (race != nullptr || !found) found = here;
    }
    if (found) return found;
    for (std::uint32_t line = 0; line < run.end(); ++line)
        if (run.where(line) == finding.where())
            if (const auto moment = first_thread(run, line, {0, example.thread ? 0 : run.threads()}, thread,
                                                 [](std::uint32_t) { return true; }))
                return FindingMoment{*moment, {}};
    return std::nullopt;
}

}  // namespace gridlens::steps
