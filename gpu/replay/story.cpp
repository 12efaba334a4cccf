#include "gpu/replay/story.h"

#include <algorithm>
#include <set>

#include "gpu/compile/compiled_kernel.h"
#include "gpu/emulator/observer.h"
#include "gpu/replay/value_flow.h"

namespace gridlens::replay {
namespace {

using emulator::Moment;
using Wanted = std::optional<std::pair<std::string, std::int64_t>>;

/// Every region of the address map, in its order.
std::vector<KernelVariable> regions_of(const Kernel& kernel, const Outcome& outcome) {
    std::vector<KernelVariable> regions(Kernel::first_global_region);
    regions.insert(regions.end(), kernel.globals.begin(), kernel.globals.end());
    for (const Buffer& buffer : outcome.arguments.buffers)
        regions.push_back(
            {.name = buffer.name, .memory = MemoryKind::Buffer, .bytes = buffer.data->size(), .type = buffer.type});
    for (const KernelVariable& array : kernel.shared) {
        regions.push_back(array);
        if (array.memory == MemoryKind::DynamicShared) regions.back().bytes = outcome.scenario.launch.shared_bytes;
    }
    return regions;
}

class Follower {
public:
    Follower(const Kernel& kernel, const std::vector<KernelVariable>& regions, const Wanted& wanted,
             ThreadNumber thread)
        : kernel_(kernel), regions_(regions), wanted_(wanted) {
        story.thread = thread;
    }

    void follow(const Moment& moment, std::uint32_t lane) {
        for (; calls_.size() > moment.depth() + 1; calls_.pop_back()) flow_.leave();
        if (calls_.size() <= moment.depth()) {
            calls_.push_back(
                {&moment.function, Variables(moment.function.names.variables.size()), moment.at, moment.at});
            flow_.enter(moment.function.code);
        }
        update_variables(moment, lane);
        const ptx::Instruction& instruction = moment.instruction();
        if (instruction.opcode == "bra" && instruction.guard && instruction.location != 0) note_decision(moment);
        if (!moment.passes_guard(lane)) return;
        const bool follows_values = story.all_steps < Story::most_steps;
        if (moment.manner().bits == 0) return follows_values ? flow_.compute(instruction) : void();
        const auto [region, offset] = moment.target(lane);
        if (region == rules::local_region)
            return follows_values ? flow_.access_local(instruction, moment.manner(), moment.address(lane)) : void();
        note_access(moment, regions_[region], offset, moment.thread(lane).barriers);
    }

    Story story;

private:
    struct Call {
        const KernelFunction* function;
        Variables values;
        std::size_t at, previous;
    };

    /// Variables keep their values until the thread leaves their scope.
    [[nodiscard]] Variables in_sight(bool with_callers) const {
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

    void update_variables(const Moment& moment, std::uint32_t lane) {
        Call& call = calls_.back();
        const SourceVariables& names = moment.function.names;
        call.previous = call.at;
        for (auto [each, last] = names.updates.equal_range(moment.at); each != last; ++each) {
            const Update& update = each->second;
            const SourceVariable& variable = names.variables[update.variable];
            const std::uint64_t bits = moment.bits(update, lane);
            const source::Number value = number_from(variable.field, bits);
            const std::shared_ptr<const Assignment>& old = call.values[update.variable];
            // The compiler copies a value from register to register, which is no assignment.
            if (old ? old->value == value : !update.is_certain && bits == 0) continue;
            Assignment assigned{variable.name,
                                value,
                                variable.field.kind == NumberKind::Unsigned,
                                kernel_.sites[moment.function.code.body[call.previous].location],
                                names.columns[call.previous],
                                variable.is_parameter && !old};
            if (!old && (update.holder == Update::Constant || assigned.where.line != variable.line)) {
                assigned.where = {kernel_.sites[moment.site()].file, variable.line};
                assigned.column = 0;
            }
            if (value.index() == 0)
                for (const auto& input : in_sight(false)) assigned.inputs.emplace_back(input->name, input->value);
            call.values[update.variable] = std::make_shared<Assignment>(std::move(assigned));
        }
        call.at = moment.at;
        for (std::size_t index = 0; index < call.values.size(); ++index) {
            const auto holds = [&](std::size_t at) {
                return names.variables[index].begin <= at && at < names.variables[index].end;
            };
            if (holds(call.previous) && !holds(call.at)) call.values[index].reset();
        }
    }

    void note_decision(const Moment& moment) {
        const SourceLine& where = kernel_.sites[moment.site()];
        std::erase_if(story.decisions, [&](const Decision& earlier) { return earlier.where == where; });
        story.decisions.push_back({where, moment.function.names.columns[moment.at], in_sight(false)});
    }

    void note_access(const Moment& moment, const KernelVariable& region, std::int64_t offset, std::uint32_t barriers) {
        // Tables of the maths library and string literals are none of the user's.
        if (region.memory == MemoryKind::Constant && (region.name.starts_with("__") || region.name.starts_with('"')))
            return;
        const std::int64_t size = region.type.bytes;
        const std::int64_t bytes = moment.manner().bytes();
        const std::int64_t first = (offset >= 0 ? offset : offset - (size - 1)) / size;
        const bool is_wanted = wanted_ && wanted_->first == region.name && wanted_->second >= first &&
                               wanted_->second * size < offset + bytes;
        Step step{region.name,
                  region.memory,
                  region.shape,
                  is_wanted ? wanted_->second : first,
                  static_cast<rules::Access>(moment.manner().access()),
                  offset < 0 || static_cast<std::uint64_t>(offset + bytes) > region.bytes,
                  kernel_.sites[moment.site()],
                  barriers,
                  {}};
        const auto is_same = [&](const Step& other) {
            return std::tie(other.memory, other.element, other.access, other.where) ==
                   std::tie(step.memory, step.element, step.access, step.where);
        };
        // The fields of one element are one step.
        const bool continues = bytes < size && !story.steps.empty() && is_same(story.steps.back());
        if (!continues) ++story.all_steps;
        const bool is_early = story.all_steps <= Story::most_steps;
        if (!continues && (is_early || (is_wanted && std::ranges::none_of(story.steps, is_same)))) {
            step.variables = in_sight(true);
            story.steps.push_back(std::move(step));
        }
        if (!is_early) return;
        const ValueFlow::Sources sources = flow_.access(moment.instruction(), story.steps.size() - 1);
        std::vector<std::size_t>& listed = story.steps.back().sources;
        for (std::size_t index = 0; index + 1 < story.steps.size() && (moment.manner().access() & rules::Store) != 0;
             ++index)
            if (sources[index] && std::ranges::count(listed, index) == 0) listed.push_back(index);
    }

    const Kernel& kernel_;
    const std::vector<KernelVariable>& regions_;
    const Wanted& wanted_;
    std::vector<Call> calls_;
    ValueFlow flow_;
};

class Followers : public emulator::Observer {
public:
    void before(const Moment& moment) override {
        const ThreadNumber first = moment.thread(0).number;
        for (auto each = by_thread.lower_bound(first); each != by_thread.end() && each->first - first < warp_size;
             ++each)
            if ((moment.lanes >> (each->first - first) & 1) != 0) each->second.follow(moment, each->first - first);
    }

    std::map<ThreadNumber, Follower> by_thread;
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

const Step* Story::find(const std::string& memory, std::int64_t element, Direction direction, int line,
                        std::uint32_t barriers) const {
    const Step* found = nullptr;
    for (const Step& step : steps) {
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

std::shared_ptr<const Kernel> replayable(const Outcome& outcome) {
    std::shared_ptr<const Kernel> kernel = outcome.kernel->as_written_if_any();
    return kernel && !find_broken_limit(outcome.scenario.launch, kernel->limits()) ? kernel : nullptr;
}

std::vector<Story> tell_stories(const Outcome& outcome, const std::vector<ThreadNumber>& threads, const Wanted& wanted,
                                const TraceOptions& options, const std::stop_token& stop) {
    const std::shared_ptr<const Kernel> kernel = replayable(outcome);
    if (!kernel || threads.empty()) return {};
    const Launch& launch = outcome.scenario.launch;
    const std::vector<KernelVariable> regions = regions_of(*kernel, outcome);
    Followers followers;
    std::set<std::uint32_t> blocks;
    for (const ThreadNumber thread : threads) {
        followers.by_thread.try_emplace(thread, *kernel, regions, wanted, thread);
        blocks.insert(static_cast<std::uint32_t>(thread / launch.block.count()));
    }
    try {
        emulator::replay(kernel, launch, outcome.arguments, {blocks.begin(), blocks.end()}, followers, options, stop);
    } catch (const Error& error) {
        if (error.problem() != Problem::UnsupportedInstruction) throw;
        return {};
    }
    std::vector<Story> stories;
    stories.reserve(threads.size());
    for (const ThreadNumber thread : threads) stories.push_back(followers.by_thread.at(thread).story);
    return stories;
}

}  // namespace gridlens::replay
