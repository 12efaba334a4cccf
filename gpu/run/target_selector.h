#pragma once

#include "gpu/compile/resources.h"
#include "gpu/model/architecture.h"
#include "gpu/run/engines.h"

namespace gridlens {

/// Decides the one compute capability that compiling, launch limits, registers, occupancy and times all use.
class TargetSelector {
public:
    TargetSelector(compile::Compiler& compiler, Engines& engines) : compiler_(compiler), engines_(engines) {}

    /// Sets the target that the user has asked for, for all later runs.
    void set(BuildTarget wanted) { wanted_ = wanted; }
    [[nodiscard]] int register_cap() const { return wanted_.register_cap; }
    /// The architecture from `set` or `GRIDLENS_COMPUTE`, or else the card's, or else the default. Throws
    /// `ErrorKind::UnknownArchitecture`.
    int architecture();
    /// The architectures that the user can choose: the card's, and the known ones that the toolkit compiles for.
    std::vector<SmLimits> architectures();
    /// Throws `ErrorKind::UnknownArchitecture`.
    SmLimits limits_of(int architecture);

private:
    compile::Compiler& compiler_;
    Engines& engines_;
    BuildTarget wanted_;
};

}  // namespace gridlens
