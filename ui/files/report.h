#pragma once

#include <QString>

#include "gpu/device/timing.h"
#include "gpu/run/guess.h"
#include "gpu/run/outcome.h"

namespace gridlens::files {

struct Report {
    const Outcome& outcome;
    const Guesses& guesses;
    std::optional<ElementRef> element;
    std::optional<Timing> timing;

    /// Whether other sizes than the guessed ones might not show `finding`.
    [[nodiscard]] bool rests_on_guess(const Finding& finding) const;
    /// Limits that this run met, in words.
    [[nodiscard]] QStringList notes() const;
};

/// One object, as `docs/command-line.md` describes it.
std::string to_json(const Report& report);

QString to_text(const Report& report);

}  // namespace gridlens::files
