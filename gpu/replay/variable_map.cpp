#include "gpu/replay/variable_map.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "gpu/model/host_storage.h"
#include "gpu/replay/thread_history.h"
#include "gpu/replay/timeline.h"

namespace gridlens::replay {
namespace {

bool is_offered(const SourceVariable& variable) {
    return variable.field.kind != NumberKind::Float && !variable.is_parameter;
}

void enter_values(VariableMap& map, const Timeline& timeline, const Moment& moment) {
    const Field& field = moment.function->names.variables[moment.update->variable].field;
    std::uint32_t next = moment.detail;
    emulator::for_each_lane(moment.lanes, [&](std::uint32_t lane) {
        const ThreadNumber thread = moment.first_thread + lane;
        const std::int64_t value = source::to_integer(number_from(field, timeline.values[next++]));
        const bool is_first = std::isnan(map.values[0]->address<float>()[thread]);
        for (int which = is_first ? 0 : 1; which < 2 && (moment.update->is_certain || !is_first || value != 0);
             ++which) {
            map.values[which]->address<float>()[thread] = static_cast<float>(value);
            map.exact[which][thread] = value;
        }
    });
}

}  // namespace

std::vector<std::string> integer_variables(const BoundLaunch& bound) {
    const std::shared_ptr<const Kernel> kernel = replayable(bound);
    std::vector<std::string> names;
    for (std::size_t index = 0; kernel && index < kernel->functions.size(); ++index) {
        const KernelFunction& function = kernel->functions[index];
        if (std::ranges::all_of(function.code.body, [](const ptx::Instruction& each) { return each.location == 0; }))
            continue;
        std::vector<SourceVariable> variables = function.names.variables;
        std::ranges::stable_sort(variables, {}, &SourceVariable::line);
        for (const SourceVariable& variable : variables)
            if (is_offered(variable) && std::ranges::count(names, variable.name) == 0) names.push_back(variable.name);
    }
    return names;
}

std::optional<VariableMap> map_variable(const BoundLaunch& bound, const std::string& name, const TraceOptions& options,
                                        const std::stop_token& stop) {
    const std::shared_ptr<const Kernel> kernel = replayable(bound);
    const Launch& launch = bound.scenario.launch;
    if (!kernel || launch.threads() > most_mapped_threads) return std::nullopt;
    VariableMap map{name, {}, {}, {}};
    for (int point = 0; point < 2; ++point) {
        map.values[point] = allocate_on_host(launch.threads() * sizeof(float));
        std::fill_n(map.values[point]->address<float>(), launch.threads(), std::nanf(""));
        map.exact[point].resize(launch.threads());
    }
    // A variable of the kernel itself is preferred to one of the same name in a function that it calls.
    const auto is_it = [&](const SourceVariable& variable) { return variable.name == name && is_offered(variable); };
    const auto owner = std::ranges::find_if(kernel->functions, [&](const KernelFunction& function) {
        return std::ranges::any_of(function.names.variables, is_it);
    });
    TimelineRequest request{std::vector<std::uint32_t>(launch.grid.count()), Moment::Assignment};
    std::iota(request.blocks.begin(), request.blocks.end(), 0);
    request.wants_variable = [&](const KernelFunction& function, const SourceVariable& variable) {
        return is_it(variable) && &function == &*owner;
    };
    read_timeline(bound, request, options, stop, [&](const Timeline& timeline) {
        for (const Moment& moment : timeline.moments) enter_values(map, timeline, moment);
    });
    for (int point = 0; point < 2; ++point) {
        ValueRange range{INFINITY, -INFINITY};
        for (const float value : std::span(map.values[point]->address<float>(), launch.threads()))
            range = {std::fmin(range.lowest, value), std::fmax(range.highest, value)};
        map.ranges[point] = range.lowest <= range.highest ? range : ValueRange{};
    }
    return map;
}

}  // namespace gridlens::replay
