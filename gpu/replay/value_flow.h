#pragma once

#include <bitset>

#include "gpu/replay/story.h"

namespace gridlens::replay {

/// Follows one thread's instructions, to know which of its reads each value was computed from.
class ValueFlow {
public:
    using Sources = std::bitset<Story::most_steps>;

    void enter(const ptx::Function& callee);
    void leave();
    /// For an instruction that touches no memory but parameters.
    void compute(const ptx::Instruction& instruction);
    void access_local(const ptx::Instruction& instruction, rules::Manner manner, std::uint64_t address);
    /// Returns what went into the value written, if any.
    Sources access(const ptx::Instruction& instruction, std::size_t step);

private:
    struct Frame {
        const ptx::Function* function = nullptr;
        std::map<std::size_t, Sources> registers, parameters;
        ptx::Call call;
    };

    [[nodiscard]] Sources inputs_of(const ptx::Instruction& instruction) const;
    void set_results(const ptx::Instruction& instruction, const Sources& sources);

    std::vector<Frame> frames_;
    std::map<std::uint64_t, Sources> local_;  ///< By byte.
};

}  // namespace gridlens::replay
