#pragma once

#include <QString>
#include <map>

#include "gpu/device/experiment.h"
#include "gpu/device/schedule.h"
#include "gpu/model/architecture.h"
#include "gpu/model/scenario.h"

namespace gridlens::files {

/// The register caps that the window offers, which are also the ones that get measured.
inline constexpr std::array offered_register_caps{128, 64, 48, 32, 24};

struct MeasuredLaunch {
    Launch launch;
    std::map<int, Measurement> kernel;  ///< By register cap; zero for none.
    std::optional<Timeline> timeline{};
    std::optional<Schedule> schedule{};
};

/// One source, kernel and set of arguments, at several shapes.
struct MeasuredKernel {
    std::string name, fingerprint;
    std::array<Timing, 2> transfers{};  ///< By `HostMemory`; their kernel times are unused.
    std::vector<MeasuredLaunch> launches{};
};

struct StoredLaunch {
    const MeasuredKernel& of;
    const MeasuredLaunch& measured;

    [[nodiscard]] std::optional<Measurement> kernel_time(int register_cap) const;
    [[nodiscard]] std::optional<Timing> timing(HostMemory memory) const;
};

/// The times that one GPU measured on one day, stored for users who have no GPU.
struct MeasurementSheet {
    std::string card, date;  ///< The date is as ISO 8601 writes it.
    std::vector<MeasuredKernel> kernels{};
    std::map<Experiment, ExperimentResults> experiments{};

    /// Finds stored times only if the source, the arguments and the launch are exactly those that were measured.
    [[nodiscard]] std::optional<StoredLaunch> find(const Scenario& scenario,
                                                   int architecture = default_architecture) const;
};

/// A hash of everything that decides what a kernel does, except the grid and block. It is stored in files, so the way
/// it is computed must never change.
std::string fingerprint_of(const Scenario& scenario, int architecture = default_architecture);

}  // namespace gridlens::files
