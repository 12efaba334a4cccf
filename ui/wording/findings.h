#pragma once

#include <QString>

#include "gpu/analysis/findings.h"
#include "gpu/run/guess.h"

namespace gridlens::wording {

/// A few words that name the kind of finding.
QString headline(const Finding& finding);

/// What happened, with its numbers and one example.
QString describe(const Finding& finding, const Launch& launch);

/// What the trace says about the writes to a buffer that has no gap.
QString describe_writes(const BufferTrace& buffer);

/// `Guessed: n=1000, block 256.`, or empty.
QString describe(const Guesses& guesses, const Scenario& scenario);

}  // namespace gridlens::wording
