#include "gpu/replay/variable_map.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "gpu/emulator/host_storage.h"
#include "gpu/emulator/observer.h"
#include "gpu/replay/story.h"

namespace gridlens::replay {
namespace {

bool is_offered(const SourceVariable& variable) {
    return variable.field.kind != NumberKind::Float && !variable.is_parameter;
}

class VariableWatcher : public emulator::Observer {
public:
    VariableWatcher(const Kernel& kernel, VariableMap& map, std::size_t threads) : kernel_(kernel), map_(map) {
        for (int moment = 0; moment < 2; ++moment) {
            map.values[moment] = emulator::allocate_on_host(threads * sizeof(float));
            std::fill_n(map.values[moment]->address<float>(), threads, std::nanf(""));
            map.exact[moment].resize(threads);
        }
        // The kernel's own variable goes before one of the same name in a function that it calls.
        bool is_found = false;
        for (const KernelFunction& function : kernel.functions) {
            auto& by_instruction = updates_.emplace_back(function.code.body.size() + 1);
            for (const auto& [at, update] : function.names.updates) {
                const SourceVariable& variable = function.names.variables[update.variable];
                if (!is_found && variable.name == map.name && is_offered(variable)) by_instruction[at] = &update;
            }
            is_found = is_found || std::ranges::any_of(by_instruction, std::identity());
        }
    }

    void before(const emulator::Moment& moment) override {
        const Update* update = updates_[&moment.function - kernel_.functions.data()][moment.at];
        if (update == nullptr) return;
        const Field& field = moment.function.names.variables[update->variable].field;
        emulator::for_each_lane(moment.lanes, [&](std::uint32_t lane) {
            const ThreadNumber thread = moment.thread(lane).number;
            const std::int64_t value = source::to_integer(number_from(field, moment.bits(*update, lane)));
            const bool is_first = std::isnan(map_.values[0]->address<float>()[thread]);
            for (int which = is_first ? 0 : 1; which < 2 && (update->is_certain || !is_first || value != 0); ++which) {
                map_.values[which]->address<float>()[thread] = static_cast<float>(value);
                map_.exact[which][thread] = value;
            }
        });
    }

private:
    const Kernel& kernel_;
    VariableMap& map_;
    std::vector<std::vector<const Update*>> updates_;
};

}  // namespace

std::vector<std::string> integer_variables(const Outcome& outcome) {
    const std::shared_ptr<const Kernel> kernel = replayable(outcome);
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

std::optional<VariableMap> map_variable(const Outcome& outcome, const std::string& name, const TraceOptions& options,
                                        const std::stop_token& stop) {
    const std::shared_ptr<const Kernel> kernel = replayable(outcome);
    const Launch& launch = outcome.scenario.launch;
    if (!kernel || launch.threads() > most_mapped_threads) return std::nullopt;
    VariableMap map{name, {}, {}, {}};
    VariableWatcher watcher(*kernel, map, launch.threads());
    std::vector<std::uint32_t> blocks(launch.grid.count());
    std::iota(blocks.begin(), blocks.end(), 0);
    emulator::replay(kernel, launch, outcome.arguments, blocks, watcher, options, stop);
    for (int moment = 0; moment < 2; ++moment) {
        ValueRange range{INFINITY, -INFINITY};
        for (const float value : std::span(map.values[moment]->address<float>(), launch.threads()))
            range = {std::fmin(range.lowest, value), std::fmax(range.highest, value)};
        map.ranges[moment] = range.lowest <= range.highest ? range : ValueRange{};
    }
    return map;
}

}  // namespace gridlens::replay
