#pragma once

#include <QString>

#include "gpu/analysis/findings.h"

namespace gridlens::wording {

/// A few words that name the kind of finding.
QString headline(const Finding& finding);

/// What happened, with its numbers and one example.
QString describe(const Finding& finding, const Launch& launch);

/// What the trace says about the writes to a buffer that has no gap.
QString describe_writes(const BufferTrace& buffer);

/// `Guessed: n=1000, block 256.`, or empty.
QString describe_guesses(const Scenario& scenario);

/// Says what was taken from the host code and what was ignored. Empty if there is nothing to say.
QString describe_host_lines(const Scenario& scenario, const Signature& signature);

/// Says which blocks the findings from the execution log cover.
QString describe_logged_blocks(std::uint32_t logged, const Launch& launch);

}  // namespace gridlens::wording
