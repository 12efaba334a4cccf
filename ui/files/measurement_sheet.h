#pragma once

#include <QString>
#include <map>

#include "gpu/analysis/schedule.h"
#include "gpu/device/experiment.h"
#include "gpu/model/architecture.h"
#include "gpu/model/scenario.h"

namespace gridlens::files {

/// The caps that the window offers, and so those that are measured.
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

/// What one card measured on one day, for those who have none.
struct MeasurementSheet {
    std::string card, date;  ///< The date is as ISO 8601 writes it.
    std::vector<MeasuredKernel> kernels{};
    std::map<Experiment, Trials> experiments{};

    /// Only for the very source, arguments and launch that were measured.
    [[nodiscard]] std::optional<StoredLaunch> find(const Scenario& scenario,
                                                   int architecture = default_architecture) const;
};

/// Stands for all that decides what a kernel does, but its launch's shape. Files hold it, so it must never change.
std::string fingerprint_of(const Scenario& scenario, int architecture = default_architecture);

}  // namespace gridlens::files
