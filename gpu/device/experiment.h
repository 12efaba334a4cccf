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

/// What an experiment compares, and what `Trial::size` counts.
enum class Way {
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

struct Trial {
    Way way{};
    std::uint64_t size = 0;
    Measurement time;  ///< For `Experiment::Latency`, in clock cycles per hop.
    Timeline timeline{};

    bool operator==(const Trial&) const = default;
};

using Trials = std::vector<Trial>;

/// In the order of its trials. Over several sizes, they come round once for each.
std::vector<Way> ways_of(Experiment experiment);

// The names that files use.
std::string_view name_of(Experiment experiment);
std::string_view name_of(Way way);

/// The size from which `way` stays faster than the serial CPU, between the two measured sizes around it.
std::optional<double> break_even(const Trials& trials, Way way);

}  // namespace gridlens
