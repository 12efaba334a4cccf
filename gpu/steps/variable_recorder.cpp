#include "gpu/steps/variable_recorder.h"

#include <algorithm>

#include "gpu/ptx/loops.h"

namespace gridlens::steps {

VariableRecorder::VariableRecorder(BlockRun& run, replay::LogRecorder& values, const LineRecorder& lines)
    : run_(run), values_(values), lines_(lines) {
    for (const KernelFunction& function : run.log.kernel->functions)
        follows_all_values_ |=
            std::ranges::count(function.code.body, ptx::Opcode::Shfl, &ptx::Instruction::opcode) != 0;
}

VariableRecorder::Frame& VariableRecorder::frame_of(const emulator::ExecutionPoint& point) {
    const KernelFunction& function = point.function;
    const auto [entry, is_new] = frames_.try_emplace({&function, point.depth()});
    Frame& frame = entry->second;
    if (!is_new) return frame;
    frame = {&function, static_cast<std::uint32_t>(run_.arrays.size())};
    frame.updates.resize(function.code.body.size() + 1);
    if (std::ranges::all_of(function.code.body, [](const ptx::Instruction& each) { return each.location == 0; }))
        return frame;

    const SourceVariables& names = function.names;
    for (const SourceVariable& variable : names.variables)
        run_.arrays.push_back({variable.name,
                               Array::Variable,
                               {"", variable.field.bytes, {variable.field}},
                               run_.launch.block,
                               nullptr,
                               &function,
                               point.depth(),
                               variable.begin,
                               variable.end,
                               variable.is_parameter});
    for (const FrameVariable& local : names.frame_variables) {
        if (local.shape.count() == 1) continue;
        frame.local_arrays.emplace_back(&local, run_.arrays.size());
        run_.arrays.push_back({local.name, Array::Local, local.type, local.shape, nullptr, &function, point.depth(), 0,
                               function.code.body.size()});
    }
    const std::vector<ptx::Loop> loops = ptx::find_loops(function.code);
    for (const auto& [at, update] : names.updates) {
        std::size_t first = at;
        // The debug info puts a parameter in its register from the function's start, before it has been loaded.
        if (at == 0 && update.holder == VariableUpdate::Register)
            first = 1 +
                    std::ranges::find_if(function.code.body,
                                         [&, held = update.value](const ptx::Instruction& each) {
                                             return std::ranges::count(each.registers_written(), held) != 0;
                                         }) -
                    function.code.body.begin();
        if (first < frame.updates.size()) frame.updates[first].push_back(&update);
        if (update.holder == VariableUpdate::Frame)
            run_.arrays[frame.first_array + update.variable].frame_offset = update.value;
        for (const ptx::Loop& loop : loops)
            if (update.holder == VariableUpdate::Register && loop.body.contains(at) &&
                loop.deciding_registers.contains(update.value))
                run_.arrays[frame.first_array + update.variable].is_counter = true;
    }
    frame.latest.resize(names.variables.size() * run_.threads());
    return frame;
}

void VariableRecorder::record(const emulator::ExecutionPoint& point) {
    Frame& frame = frame_of(point);
    stack_.resize(point.depth() + 1);
    stack_.back() = &frame;
    for (const VariableUpdate* update : frame.updates[point.at]) {
        const bool is_in_register = update->holder == VariableUpdate::Register;
        const emulator::Mask lanes =
            point.lanes & (is_in_register ? values_.written_lanes(update->value) : emulator::all_lanes);
        if (follows_all_values_ && is_in_register && lanes != 0) values_.start_following(update->value);
        emulator::for_each_lane(lanes, [&](std::uint32_t lane) { assign(point, frame, *update, lane); });
    }
}

void VariableRecorder::assign(const emulator::ExecutionPoint& point, Frame& frame, const VariableUpdate& update,
                              std::uint32_t lane) {
    const SourceVariable& variable = point.function.names.variables[update.variable];
    const std::uint32_t thread = point.thread(lane).number - point.thread(lane).block_first;
    Access assigned{.cell = {frame.first_array + static_cast<std::uint32_t>(update.variable), thread},
                    .bits = point.bits(update, lane),
                    .line = lines_.latest_line(thread),
                    .thread = static_cast<std::uint16_t>(thread),
                    .bytes = static_cast<std::uint8_t>(variable.field.bytes),
                    .writes = true};
    if (update.holder == VariableUpdate::Register) assigned.node = values_.nodes_in_register(update.value)[lane];
    if (update.holder == VariableUpdate::Frame)
        assigned.node = values_.node_in_frame(lane, static_cast<std::uint32_t>(update.value));
    assigned.is_unset = assigned.node != replay::no_node &&
                        run_.log.events[assigned.node / warp_size].kind == replay::Event::UnsetRegister;

    // The compiler also copies values from register to register, which is no assignment in the source. A declaration
    // that is reached again is one, even if the value is the same.
    std::optional<AccessIndex>& latest = frame.latest[update.variable * run_.threads() + thread];
    if (!latest && !update.is_certain && assigned.node == replay::no_node) return;
    if (latest) {
        const Access& held = run_.accesses[*latest];
        const bool declares =
            update.is_certain && held.line != assigned.line && run_.where(assigned.line).line == variable.line;
        if (held.bits == assigned.bits && held.node == assigned.node && !declares) return;
    }
    latest = static_cast<AccessIndex>(run_.accesses.size());
    run_.accesses.push_back(assigned);
}

std::optional<std::pair<std::uint32_t, std::int64_t>> VariableRecorder::local_array_at(std::uint32_t depth,
                                                                                       std::int64_t offset) const {
    if (depth >= stack_.size() || stack_[depth] == nullptr) return std::nullopt;
    for (const auto& [local, array] : stack_[depth]->local_arrays)
        if (offset >= local->offset && offset < local->offset + local->bytes())
            return std::pair(array, offset - local->offset);
    return std::nullopt;
}

}  // namespace gridlens::steps
