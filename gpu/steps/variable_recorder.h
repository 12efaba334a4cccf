#pragma once

#include "gpu/replay/log_recorder.h"
#include "gpu/steps/line_recorder.h"

namespace gridlens::steps {

/// Makes arrays of the user's variables and local arrays, and records the assignments to the variables.
class VariableRecorder {
public:
    VariableRecorder(BlockRun& run, replay::LogRecorder& values, const LineRecorder& lines);

    /// Call it when `values` has reached the instruction, and before `lines` has it.
    void record(const emulator::ExecutionPoint& point);
    /// The local array that a byte of local memory belongs to, and the byte's offset in it.
    [[nodiscard]] std::optional<std::pair<std::uint32_t, std::int64_t>> local_array_at(std::uint32_t depth,
                                                                                       std::int64_t offset) const;

private:
    /// One function at one depth of calls.
    struct Frame {
        const KernelFunction* function = nullptr;
        std::uint32_t first_array = 0;  ///< The variables' arrays follow each other.
        std::vector<std::pair<const FrameVariable*, std::uint32_t>> local_arrays{};
        std::vector<std::vector<const VariableUpdate*>> updates{};  ///< By instruction.
        std::vector<std::optional<AccessIndex>> latest{};           ///< By variable, and then by thread.
    };

    Frame& frame_of(const emulator::ExecutionPoint& point);
    void assign(const emulator::ExecutionPoint& point, Frame& frame, const VariableUpdate& update, std::uint32_t lane);

    BlockRun& run_;
    replay::LogRecorder& values_;
    const LineRecorder& lines_;
    /// Values that come from no memory are not followed, unless the kernel could shuffle them.
    bool follows_all_values_ = false;
    std::map<std::pair<const KernelFunction*, std::uint32_t>, Frame> frames_;
    std::vector<const Frame*> stack_;
};

}  // namespace gridlens::steps
