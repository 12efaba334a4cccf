#pragma once

#include "gpu/run/outcome.h"

namespace gridlens {

class Runner;

/// One buffer against the reference's.
struct Difference {
    std::size_t buffer = 0;
    std::shared_ptr<const Bytes> expected;
    /// The elements that differ are its `touched`, so that the canvas can light them up.
    OwnerMap differing;
    double largest = 0;
    std::optional<Owners> first_writers;  ///< Of the first that differs.
};

/// A function runs as one thread of the CPU engine, so comparing never runs host code.
std::vector<Difference> compare_with_reference(Runner& runner, const Outcome& outcome,
                                               const std::stop_token& stop = {});

/// The functions and other kernels in the text that could be a reference.
std::vector<Reference> references_in(const Scenario& scenario);

}  // namespace gridlens
