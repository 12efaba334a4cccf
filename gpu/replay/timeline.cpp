#include "gpu/replay/timeline.h"

#include "gpu/replay/log_recorder.h"

namespace gridlens::replay {
namespace {

using emulator::ExecutionPoint;

/// What is looked up for every instruction of a function.
struct InstructionNotes {
    std::vector<const VariableUpdate*> updates;
    std::uint32_t scope = 0;  ///< Equal for neighbouring instructions that have the same variables in scope.
};

std::vector<InstructionNotes> notes_on(const KernelFunction& function, const TimelineRequest& request) {
    std::vector<InstructionNotes> notes(function.code.body.size() + 1);
    for (const auto& [at, update] : function.names.updates)
        if (!request.wants_variable || request.wants_variable(function, function.names.variables[update.variable]))
            notes[at].updates.push_back(&update);
    for (const SourceVariable& variable : function.names.variables)
        notes[variable.begin].scope = notes[variable.end].scope = 1;
    for (std::size_t at = 1; at < notes.size(); ++at) notes[at].scope += notes[at - 1].scope;
    return notes;
}

class TimelineRecorder : public emulator::Observer {
public:
    TimelineRecorder(const BoundLaunch& bound, const TimelineRequest& request,
                     const std::function<void(const Timeline&)>& read)
        : bound_(bound), request_(request), read_(read), kernel_(replayable(bound)) {
        for (const KernelFunction& function : kernel_->functions) notes_.push_back(notes_on(function, request));
        start_block();
    }

    void before(const ExecutionPoint& point) override {
        const rules::ThreadState& first = point.thread(std::countr_zero(point.lanes));
        if (first.barriers > barriers_) {
            barriers_ = first.barriers;
            keep_shared(Moment::Barrier,
                        {first.shared, kernel_->static_shared_bytes + bound_.scenario.launch.shared_bytes});
        }
        if (!request_.warps.empty() && !request_.warps.contains(point.thread(0).number)) return;
        const std::vector<InstructionNotes>& notes = notes_[&point.function - kernel_->functions.data()];
        if (wants(Moment::Scope))
            follow_scopes(point, notes);
        else
            add_assignments(point, point.lanes, 0, notes);
        const ptx::Instruction& instruction = point.instruction();
        if (wants(Moment::Branch) && instruction.opcode == ptx::Opcode::Bra && instruction.guard &&
            instruction.location != 0)
            add(Moment::Branch, point, point.lanes);
        if (wants(Moment::Call) && instruction.opcode == ptx::Opcode::Call) add(Moment::Call, point, point.lanes);
        const auto first_event = static_cast<std::uint32_t>(timeline_.log.events.size());
        if (values_) follow_values(point);
        if (wants(Moment::Access) && point.access != nullptr) add_access(point, first_event);
        if (window_bytes_ > most_window_bytes) end_window();
    }

    void block_ended(std::span<const rules::u8> shared) override {
        keep_shared(Moment::End, shared);
        end_window();
        start_block();
    }

    void end_window() {
        read_(timeline_);
        timeline_.moments.clear();
        timeline_.places.clear();
        timeline_.values.clear();
        timeline_.shared_memory.clear();
        window_bytes_ = 0;
    }

private:
    static constexpr std::size_t most_window_bytes = std::size_t{4} << 20;
    static constexpr std::uint32_t most_followed_instructions = 1 << 16;

    struct Warp {
        std::vector<emulator::PerLane<std::uint32_t>> last_instructions;  ///< By depth.
        std::uint32_t followed_instructions = 0;
    };

    [[nodiscard]] bool wants(Moment::Kind kind) const { return (request_.kinds & kind) != 0; }

    void start_block() {
        warps_.clear();
        barriers_ = 0;
        if (!request_.follows_values) return;
        values_.reset();
        timeline_.log = {};
        timeline_.log.kernel = kernel_;
        values_.emplace(bound_, timeline_.log, UINT64_MAX);
    }

    Moment& add(Moment::Kind kind, const ExecutionPoint& point, Mask lanes) {
        window_bytes_ += sizeof(Moment) + std::popcount(lanes) * sizeof(std::uint64_t);
        return timeline_.moments.emplace_back(Moment{.kind = kind,
                                                     .lanes = lanes,
                                                     .first_thread = point.thread(0).number,
                                                     .barriers = barriers_,
                                                     .function = &point.function,
                                                     .depth = point.depth(),
                                                     .site = point.site(),
                                                     .at = static_cast<std::uint32_t>(point.at)});
    }

    void keep_shared(Moment::Kind kind, std::span<const rules::u8> shared) {
        if (!wants(kind)) return;
        timeline_.moments.push_back({.kind = kind,
                                     .barriers = barriers_,
                                     .detail = static_cast<std::uint32_t>(timeline_.shared_memory.size())});
        const std::span bytes = std::as_bytes(shared);
        timeline_.shared_memory.emplace_back(bytes.begin(), bytes.end());
        window_bytes_ += sizeof(Moment) + bytes.size();
    }

    /// Lanes that meet after a branch come from different instructions, so they get separate moments.
    void follow_scopes(const ExecutionPoint& point, const std::vector<InstructionNotes>& notes) {
        auto& by_depth = warps_[point.thread(0).number].last_instructions;
        if (by_depth.size() < point.depth() + 2) by_depth.resize(point.depth() + 2);
        emulator::PerLane<std::uint32_t>& last = by_depth[point.depth()];
        for (Mask left = point.lanes; left != 0;) {
            const std::uint32_t previous = last[std::countr_zero(left)];
            const Mask lanes = left & emulator::lanes_where([&](std::uint32_t lane) { return last[lane] == previous; });
            add_assignments(point, lanes, previous, notes);
            if (notes[previous].scope != notes[point.at].scope) add(Moment::Scope, point, lanes).previous = previous;
            left &= ~lanes;
        }
        emulator::for_each_lane(point.lanes, [&](std::uint32_t lane) {
            last[lane] = static_cast<std::uint32_t>(point.at);
            by_depth[point.depth() + 1][lane] = 0;
        });
    }

    void add_assignments(const ExecutionPoint& point, Mask lanes, std::uint32_t previous,
                         const std::vector<InstructionNotes>& notes) {
        if (!wants(Moment::Assignment)) return;
        for (const VariableUpdate* update : notes[point.at].updates) {
            Moment& moment = add(Moment::Assignment, point, lanes);
            moment.previous = previous;
            moment.update = update;
            moment.detail = static_cast<std::uint32_t>(timeline_.values.size());
            emulator::for_each_lane(lanes,
                                    [&](std::uint32_t lane) { timeline_.values.push_back(point.bits(*update, lane)); });
        }
    }

    void follow_values(const ExecutionPoint& point) {
        std::uint32_t& followed = warps_[point.thread(0).number].followed_instructions;
        if (followed == most_followed_instructions) return;
        ++followed;
        try {
            values_->before(point);
        } catch (const LogRecorder::BudgetSpent&) {
            values_.reset();
        }
    }

    void add_access(const ExecutionPoint& point, std::uint32_t first_event) {
        const auto first_place = static_cast<std::uint32_t>(timeline_.places.size());
        Mask lanes = 0;
        emulator::for_each_lane(point.lanes, [&](std::uint32_t lane) {
            const auto [region, offset] = point.target(lane);
            if (region == rules::local_region || !point.passes_guard(lane)) return;
            lanes |= Mask{1} << lane;
            timeline_.places.push_back({offset, region});
        });
        if (lanes == 0) return;
        Moment& moment = add(Moment::Access, point, lanes);
        moment.detail = first_place;
        moment.access = point.access_info();
        moment.first_event = first_event;
        moment.end_event = static_cast<std::uint32_t>(timeline_.log.events.size());
    }

    const BoundLaunch& bound_;
    const TimelineRequest& request_;
    const std::function<void(const Timeline&)>& read_;
    std::shared_ptr<const Kernel> kernel_;
    std::vector<std::vector<InstructionNotes>> notes_;  ///< By function.
    Timeline timeline_;
    std::size_t window_bytes_ = 0;

    // Of the running block.
    std::optional<LogRecorder> values_;
    std::map<ThreadNumber, Warp> warps_;
    std::uint32_t barriers_ = 0;
};

}  // namespace

void read_timeline(const BoundLaunch& bound, const TimelineRequest& request, const TraceOptions& options,
                   const std::stop_token& stop, const std::function<void(const Timeline&)>& read) {
    TimelineRecorder recorder(bound, request, read);
    emulator::replay(replayable(bound), bound.scenario.launch, bound.arguments, request.blocks, recorder, options,
                     stop);
    // A block that had to be stopped leaves its last window open.
    recorder.end_window();
}

}  // namespace gridlens::replay
