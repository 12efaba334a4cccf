#include "gpu/run/outcome.h"

#include <algorithm>

namespace gridlens {

bool Outcome::rests_on_guess(const Finding& finding) const {
    const Guesses& guesses = scenario.guesses;
    const auto* fault = std::get_if<Fault>(&finding.detail);
    switch (finding.kind()) {
    case FindingKind::OutOfBounds:
        if (is_shared(fault->memory)) return guesses.block || guesses.shared || guesses.template_arguments;
        [[fallthrough]];
    case FindingKind::Gap:
        return scenario.has_guessed_size() || guesses.grid || guesses.arguments.contains(finding.buffer());
    case FindingKind::Uninitialized:
        if (guesses.block && fault->region_bytes / fault->element_bytes > scenario.launch.block.count()) return true;
        [[fallthrough]];
    case FindingKind::DivergentBarrier: {
        // Sizes decide these only in a block that hangs over the data's edge.
        const Index3 block = scenario.launch.id_of(finding.example().thread.value_or(0)).block;
        for (int axis = 0; axis < 3; ++axis)
            if ((block[axis] + std::uint64_t{1}) * scenario.launch.block[axis] > scenario.covered_size()[axis])
                return scenario.has_guessed_size();
        return false;
    }
    default: return false;
    }
}

TraceOptions Outcome::with_limits(TraceOptions options) const {
    if (!scenario.recorded || options.patience != TraceOptions().patience) return options;
    options.patience = std::chrono::minutes(10);
    // Courses begin with one thread that walks a whole array.
    for (const Buffer& buffer : arguments.buffers)
        options.max_steps = std::max(options.max_steps, static_cast<std::uint32_t>(4 * buffer.shape.count()));
    return options;
}

}  // namespace gridlens
