#include "gpu/run/outcome.h"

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
    case FindingKind::DivergentBarrier: return scenario.has_guessed_size() || guesses.block;
    default: return false;
    }
}

}  // namespace gridlens
