#pragma once

#include "gpu/steps/block_run.h"

namespace gridlens::steps {

/// A piece of a formula: a value that an access holds, or else plain text such as ` + ` or `0.5`.
struct Term {
    std::string text;
    std::optional<AccessIndex> access{};
};

/// Writes out how a write got its value, from the instructions that really computed it. It must not be an atomic.
///
/// A value that the thread has added up in a variable since the access `since` is replaced by its own formula.
/// With no `since`, so is every value that the block has made, back to the launch's inputs. Replacing stops at about
/// `most_values` values, the latest first, so a long sum keeps its last terms and names the rest.
std::vector<Term> work_out(const BlockRun& run, AccessIndex write, std::optional<AccessIndex> since, int most_values);

/// A number with at most that many significant digits, unless it is whole.
std::string short_number(const Field& field, std::uint64_t bits, int digits);

}  // namespace gridlens::steps
