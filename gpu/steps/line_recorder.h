#pragma once

#include "gpu/steps/block_run.h"

namespace gridlens::steps {

/// Cuts the instructions of a block in lockstep into `BlockRun::lines`.
class LineRecorder {
public:
    LineRecorder(BlockRun& run, const Source& source);

    /// The line in which that thread ran its latest instruction.
    [[nodiscard]] std::uint32_t latest_line(std::uint32_t thread) const { return latest_lines_[thread]; }
    /// Enters the instruction in the current line, or in a new one.
    void add(const emulator::ExecutionPoint& point);
    /// Drops the lines that only the compiler's jumps and copies made, and sorts the accesses by line.
    void finish();

private:
    struct Loops {
        std::vector<std::uint32_t> around;  ///< By instruction, as `Line::loop`.
        std::set<std::size_t> heads;        ///< Of those loops.
    };

    const Loops& loops_of(const KernelFunction& function);
    void start_line(const emulator::ExecutionPoint& point);

    BlockRun& run_;
    std::set<int> leaving_lines_;  ///< Those with `return`, `break` or `continue`.
    std::map<const KernelFunction*, Loops> loops_;
    std::uint32_t loop_count_ = 0;
    std::vector<std::uint32_t> latest_lines_, lines_by_depth_;
    std::vector<bool> does_work_;  ///< By line.
    bool has_access_ = false;      ///< Whether the current line has one.
    const ptx::Instruction* previous_ = nullptr;
};

}  // namespace gridlens::steps
