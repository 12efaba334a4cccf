#include "gpu/replay/thread_history.h"

#include <algorithm>
#include <set>

#include "gpu/model/error.h"
#include "gpu/replay/step_sources.h"
#include "gpu/replay/timeline.h"

namespace gridlens::replay {
namespace {

using WantedElement = std::optional<std::pair<std::string, std::int64_t>>;

class HistoryRecorder {
public:
    HistoryRecorder(const Kernel& kernel, const std::vector<KernelVariable>& regions, const WantedElement& wanted,
                    ThreadNumber thread)
        : kernel_(kernel), regions_(regions), wanted_(wanted) {
        history.thread = thread;
    }

    void follow(const Timeline& timeline, const Moment& moment, std::uint32_t lane) {
        if (calls_.size() > moment.depth + 1) calls_.resize(moment.depth + 1);
        if (calls_.size() <= moment.depth)
            calls_.push_back({moment.function, Variables(moment.function->names.variables.size())});
        calls_.back().at = moment.kind == Moment::Assignment ? moment.previous : moment.at;
        if (moment.kind == Moment::Assignment) assign(moment, timeline.values[moment.detail_of(lane)]);
        if (moment.kind == Moment::Scope) leave_scopes(moment);
        if (moment.kind == Moment::Branch) note_branch(moment);
        if (moment.kind == Moment::Access) note_access(timeline, moment, lane);
    }

    ThreadHistory history;

private:
    struct Call {
        const KernelFunction* function = nullptr;
        Variables values;
        std::size_t at = 0;
    };

    /// Variables keep their values until the thread leaves their scope.
    [[nodiscard]] Variables in_scope(bool with_callers) const {
        Variables found;
        for (std::size_t depth = with_callers ? 0 : calls_.size() - 1; depth < calls_.size(); ++depth) {
            const Call& call = calls_[depth];
            for (std::size_t index = 0; index < call.values.size(); ++index) {
                const SourceVariable& variable = call.function->names.variables[index];
                if (call.values[index] && (variable.begin <= call.at && call.at < variable.end))
                    found.push_back(call.values[index]);
            }
        }
        return found;
    }

    void assign(const Moment& moment, std::uint64_t bits) {
        const SourceVariables& names = moment.function->names;
        const VariableUpdate& update = *moment.update;
        const SourceVariable& variable = names.variables[update.variable];
        const source::Number value = number_from(variable.field, bits);
        std::shared_ptr<const Assignment>& held = calls_.back().values[update.variable];
        // The compiler also copies values from register to register. That is not an assignment in the source.
        if (held ? held->value == value : !update.is_certain && bits == 0) return;
        Assignment assigned{variable.name,
                            value,
                            variable.field.kind == NumberKind::Unsigned,
                            kernel_.sites[moment.function->code.body[moment.previous].location],
                            names.columns[moment.previous],
                            variable.is_parameter && !held};
        if (!held && (update.holder == VariableUpdate::Constant || assigned.where.line != variable.line)) {
            assigned.where = {kernel_.sites[moment.site].file, variable.line};
            assigned.column = 0;
        }
        if (value.index() == 0)
            for (const auto& input : in_scope(false)) assigned.inputs.emplace_back(input->name, input->value);
        held = std::make_shared<Assignment>(std::move(assigned));
    }

    void leave_scopes(const Moment& moment) {
        Variables& values = calls_.back().values;
        for (std::size_t index = 0; index < values.size(); ++index) {
            const SourceVariable& variable = moment.function->names.variables[index];
            const auto holds = [&](std::size_t at) { return variable.begin <= at && at < variable.end; };
            if (holds(moment.previous) && !holds(moment.at)) values[index].reset();
        }
    }

    void note_branch(const Moment& moment) {
        const SourceLine& where = kernel_.sites[moment.site];
        std::erase_if(history.branches, [&](const BranchStep& earlier) { return earlier.where == where; });
        history.branches.push_back({where, moment.function->names.columns[moment.at], in_scope(false)});
    }

    void note_access(const Timeline& timeline, const Moment& moment, std::uint32_t lane) {
        const LoggedPlace place = timeline.places[moment.detail_of(lane)];
        const KernelVariable& region = regions_[place.region];
        const std::int64_t offset = place.offset;
        // Hide the maths library's tables and string literals, which are not the user's variables.
        if (region.memory == MemoryKind::Constant && (region.name.starts_with("__") || region.name.starts_with('"')))
            return;
        const std::int64_t size = region.type.bytes;
        const std::int64_t bytes = moment.access.bytes();
        const std::int64_t first = rules::element_holding(offset, size);
        const bool is_wanted = wanted_ && wanted_->first == region.name && wanted_->second >= first &&
                               wanted_->second * size < offset + bytes;
        AccessStep step{region.name,
                        region.memory,
                        region.shape,
                        is_wanted ? wanted_->second : first,
                        static_cast<rules::Access>(moment.access.access()),
                        offset < 0 || static_cast<std::uint64_t>(offset + bytes) > region.bytes,
                        kernel_.sites[moment.site],
                        moment.barriers,
                        {}};
        const auto is_same = [&](const AccessStep& other) {
            return std::tie(other.memory, other.element, other.access, other.where) ==
                   std::tie(step.memory, step.element, step.access, step.where);
        };
        // Consecutive accesses to the fields of one element count as one step.
        const bool continues = bytes < size && !history.steps.empty() && is_same(history.steps.back());
        if (!continues) ++history.all_steps;
        const bool is_early = history.all_steps <= ThreadHistory::most_steps;
        if (!continues && (is_early || (is_wanted && std::ranges::none_of(history.steps, is_same)))) {
            step.variables = in_scope(true);
            history.steps.push_back(std::move(step));
        }
        if (!is_early) return;
        const StepSources::Set sources = sources_.of(timeline.log, moment, lane, history.steps.size() - 1);
        std::vector<std::size_t>& listed = history.steps.back().sources;
        for (std::size_t index = 0; index + 1 < history.steps.size() && (moment.access.access() & rules::Store) != 0;
             ++index)
            if (sources[index] && std::ranges::count(listed, index) == 0) listed.push_back(index);
    }

    const Kernel& kernel_;
    const std::vector<KernelVariable>& regions_;
    const WantedElement& wanted_;
    std::vector<Call> calls_;
    StepSources sources_;
};

}  // namespace

std::string Assignment::text() const {
    if (const auto* real = std::get_if<double>(&value))
        return format_number({NumberKind::Float, 8}, reinterpret_cast<const std::byte*>(real));
    const std::int64_t whole = std::get<std::int64_t>(value);
    return is_unsigned ? std::to_string(static_cast<std::uint64_t>(whole)) : std::to_string(whole);
}

const Assignment* find(const Variables& variables, std::string_view name) {
    const auto found =
        std::find_if(variables.rbegin(), variables.rend(), [&](const auto& each) { return each->name == name; });
    return found == variables.rend() ? nullptr : found->get();
}

const AccessStep* ThreadHistory::find(const std::string& memory, std::int64_t element, Direction direction, int line,
                                      std::uint32_t barriers) const {
    const AccessStep* found = nullptr;
    for (const AccessStep& step : steps) {
        if (step.barriers < barriers || step.memory != memory || step.element != element ||
            (step.access >> static_cast<int>(direction) & 1) == 0)
            continue;
        if (step.where.line == line) return &step;
        if (found == nullptr) found = &step;
    }
    return found;
}

source::Number number_from(const Field& field, std::uint64_t bits) {
    const auto* bytes = reinterpret_cast<const std::byte*>(&bits);
    return field.kind == NumberKind::Float ? source::Number(load_number(field, bytes)) : load_integer(field, bytes);
}

std::vector<ThreadHistory> replay_threads(const BoundLaunch& bound, const std::vector<ThreadNumber>& threads,
                                          const WantedElement& wanted, const TraceOptions& options,
                                          const std::stop_token& stop) {
    const std::shared_ptr<const Kernel> kernel = replayable(bound);
    if (!kernel || threads.empty()) return {};
    const Launch& launch = bound.scenario.launch;
    const std::vector<KernelVariable> regions = bound.regions(*kernel);
    std::map<ThreadNumber, HistoryRecorder> recorders;
    TimelineRequest request{
        .blocks = {},
        .kinds = Moment::Access | Moment::Assignment | Moment::Branch | Moment::Call | Moment::Scope,
        .follows_values = true};
    std::set<std::uint32_t> blocks;
    for (const ThreadNumber thread : threads) {
        recorders.try_emplace(thread, *kernel, regions, wanted, thread);
        request.warps.insert(launch.warp_around(thread).first);
        blocks.insert(static_cast<std::uint32_t>(thread / launch.block.count()));
    }
    request.blocks.assign(blocks.begin(), blocks.end());
    try {
        read_timeline(bound, request, options, stop, [&](const Timeline& timeline) {
            for (const Moment& moment : timeline.moments) {
                const ThreadNumber first = moment.first_thread;
                for (auto each = recorders.lower_bound(first);
                     each != recorders.end() && each->first - first < warp_size; ++each)
                    if ((moment.lanes >> (each->first - first) & 1) != 0)
                        each->second.follow(timeline, moment, each->first - first);
            }
        });
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::UnsupportedInstruction) throw;
        return {};
    }
    std::vector<ThreadHistory> histories;
    histories.reserve(threads.size());
    for (const ThreadNumber thread : threads) histories.push_back(recorders.at(thread).history);
    return histories;
}

}  // namespace gridlens::replay
