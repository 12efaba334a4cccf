#include "gpu/run/needless_gaps.h"

#include <algorithm>

#include "gpu/lower/compiled_kernel.h"
#include "gpu/run/size_names.h"

namespace gridlens {
namespace {

bool reads_an_index(const Kernel& kernel) {
    for (const KernelFunction& function : kernel.functions)
        for (const ptx::Instruction& instruction : function.code.body)
            for (const ptx::Operand& operand : instruction.operands)
                if (operand.name.starts_with("%tid.") || operand.name.starts_with("%ctaid.")) return true;
    return false;
}

/// A reduction writes one result for each block, or one in all. Programs often give it a buffer as large as the input.
/// With one thread in each block, though, that is what a launch with too few threads looks like.
bool holds_only_block_results(const Outcome& outcome, const BufferTrace& traced) {
    const Launch& launch = outcome.scenario.launch;
    const auto [count, first, last] = traced.writes.touched;
    const auto written = static_cast<std::uint64_t>(count);
    // Several plain stores to one element mean that threads share an index by mistake.
    if (traced.writes.shared.count != 0 && !traced.has_atomic_or_volatile) return false;
    return (written == 1 || (written == launch.grid.count() && count == last - first + 1)) &&
           traced.buffer.shape.count() >= 2 * launch.grid.count() && traced.writes.stray.count == 0 &&
           (launch.block.count() > 1 || !reads_an_index(*outcome.kernel->optimised));
}

}  // namespace

void drop_needless_gaps(Outcome& outcome) {
    const std::vector<BufferTrace>& buffers = outcome.trace->buffers;
    const Scenario& scenario = outcome.scenario;
    const bool has_result =
        std::ranges::any_of(buffers, [](const BufferTrace& each) { return each.writes.touched.count != 0; });
    std::erase_if(outcome.findings, [&](const Finding& finding) {
        const auto* gap = std::get_if<Gap>(&finding.detail);
        if (gap == nullptr) return false;
        const BufferTrace& traced =
            *std::ranges::find(buffers, gap->buffer, [](const BufferTrace& each) { return each.buffer.name; });
        // A kernel that writes its result may well have a parameter that it does not need. A program shows that by
        // filling the buffer as it would an input.
        const bool may_be_input =
            scenario.guesses.arguments.contains(gap->buffer) || (scenario.recorded && !traced.buffer.written);
        const bool is_spare =
            gap->never_touched && has_result && may_be_input && !name_has(gap->buffer, {"out", "res", "dst", "dest"});
        const bool is_roomy = scenario.recorded && holds_only_block_results(outcome, traced);
        // A library's kernels are given temporary buffers that are large enough for the worst case. A kernel that
        // launches others may leave the work to them.
        return outcome.is_in_library() || outcome.kernel->optimised->launches_kernels || is_spare || is_roomy ||
               scenario.is_divided(gap->buffer);
    });
}

}  // namespace gridlens
