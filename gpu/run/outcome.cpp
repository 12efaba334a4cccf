#include "gpu/run/outcome.h"

#include <algorithm>

namespace gridlens {

bool Outcome::rests_on_guess(const Finding& finding) const {
    const Guesses& guesses = scenario.guesses;
    const auto* fault = std::get_if<Fault>(&finding.detail);
    if (finding.is_from_log)
        return finding.kind() != FindingKind::Uninitialized && (guesses.block || scenario.has_guessed_size());
    switch (finding.kind()) {
    case FindingKind::OutOfBounds:
        if (fault != nullptr && is_shared(fault->memory))
            return guesses.block || guesses.shared || guesses.template_arguments;
        [[fallthrough]];
    case FindingKind::Gap:
        return scenario.has_guessed_size() || guesses.grid || guesses.arguments.contains(finding.buffer());
    case FindingKind::Uninitialized:
        if (guesses.block && fault->region_bytes / fault->element_bytes > scenario.launch.block.count()) return true;
        [[fallthrough]];
    case FindingKind::DivergentBarrier: {
        // Sizes matter for these two only in a block that extends past the edge of the data.
        const Index3 block = scenario.launch.id_of(finding.example().thread.value_or(0)).block;
        for (int axis = 0; axis < 3; ++axis)
            if ((block[axis] + std::uint64_t{1}) * scenario.launch.block[axis] > scenario.covered_size()[axis])
                return scenario.has_guessed_size();
        return false;
    }
    case FindingKind::IllegalLaunch:
    case FindingKind::Misaligned:
    case FindingKind::Race:
    case FindingKind::NoEnd:
    case FindingKind::Stopped:
    case FindingKind::StackOverflow:
    case FindingKind::Trap:
    case FindingKind::AbsentLane:
    case FindingKind::RowWrap:
    case FindingKind::UnusedInput:
    case FindingKind::PossibleRace: break;
    }
    return false;
}

}  // namespace gridlens
