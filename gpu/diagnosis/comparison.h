#pragma once

#include "gpu/replay/element_inputs.h"
#include "gpu/run/outcome.h"

namespace gridlens {

class Runner;

/// What the wrong elements have in common. It often points to the mistake.
enum class DifferencePattern {
    Irregular,
    Shifted,  ///< Element `i` holds what `i + amount` should.
    Transposed,
    OnlyEdges,
    OnlyLastOfBlock,  ///< Each lies where its block's last thread along x would write.
    OnlyFromSome,     ///< All are right below `amount`, and nearly all are wrong from there on.
};

/// How one buffer differs from the reference's result.
struct Difference {
    std::size_t buffer = 0;
    StoragePtr expected;
    /// Marks the differing elements as touched, so that they can be drawn like any other map.
    OwnerMap differing;
    double largest = 0;
    std::optional<Owners> first_writers;  ///< The threads that wrote the first differing element.
    DifferencePattern pattern{};
    std::int64_t amount = 0;
    std::optional<replay::ElementSet> first_inputs{};  ///< What went into the first differing element.
};

/// Compares the outcome's buffers with the scenario's reference. A reference that is a host function is compiled as a
/// kernel, and run as one thread on the CPU engine, so the user's code never runs natively.
std::vector<Difference> compare_with_reference(Runner& runner, const Outcome& outcome,
                                               const std::stop_token& stop = {});

/// The functions and other kernels in the text that could be a reference.
std::vector<Reference> references_in(const Scenario& scenario);

}  // namespace gridlens
