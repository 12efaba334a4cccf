#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "gpu/device/timeline.h"
#include "gpu/device/timing.h"

namespace gridlens {

/// Measurements of the card and the bus themselves, whatever kernel is open.
enum class Experiment { Rows, Pinning, Frames, Streams, LightWork, HeavyWork, Latency };
inline constexpr std::array all_experiments{Experiment::Rows,    Experiment::Pinning,   Experiment::Frames,
                                            Experiment::Streams, Experiment::LightWork, Experiment::HeavyWork,
                                            Experiment::Latency};

/// The alternatives that the experiments compare. The comment after each group says what its `ExperimentResult::size`
/// counts.
enum class ExperimentVariant {
    OneCopy,
    CopyPerRow,  // rows
    PageableUpload,
    PinnedUpload,
    PageableDownload,
    PinnedDownload,  // bytes
    CopyEachFrame,
    KeepOnCard,  // frames
    OneStream,
    SeveralStreams,  // chunks
    SerialCpu,
    KernelAlone,
    KernelAndCopies,  // elements
    Registers,
    Shared,
    Constant,
    Local,
    GlobalInL1,
    GlobalInL2,
    GlobalInDram,  // hops
};

struct ExperimentResult {
    ExperimentVariant variant{};
    std::uint64_t size = 0;
    Measurement time;  ///< For `Experiment::Latency`, in clock cycles per hop.
    Timeline timeline{};

    bool operator==(const ExperimentResult&) const = default;
};

using ExperimentResults = std::vector<ExperimentResult>;

/// The variants in the order of the experiment's results. An experiment with several sizes repeats them for each size.
std::vector<ExperimentVariant> variants_of(Experiment experiment);

// The names used in stored files.
std::string_view name_of(Experiment experiment);
std::string_view name_of(ExperimentVariant variant);

/// The size from which `variant` stays faster than the serial CPU, interpolated between the measured sizes.
std::optional<double> break_even(const ExperimentResults& results, ExperimentVariant variant);

}  // namespace gridlens
