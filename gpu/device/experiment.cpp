#include "gpu/device/experiment.h"

#include <cmath>
#include <map>

namespace gridlens {

std::vector<ExperimentVariant> variants_of(Experiment experiment) {
    using enum ExperimentVariant;
    switch (experiment) {
    case Experiment::Rows: return {OneCopy, CopyPerRow};
    case Experiment::Pinning: return {PageableUpload, PinnedUpload, PageableDownload, PinnedDownload};
    case Experiment::Frames: return {CopyEachFrame, KeepOnCard};
    case Experiment::Streams: return {OneStream, SeveralStreams};
    case Experiment::Latency: return {Registers, Shared, Constant, Local, GlobalInL1, GlobalInL2, GlobalInDram};
    default: return {SerialCpu, KernelAndCopies, KernelAlone};
    }
}

std::string_view name_of(Experiment experiment) {
    constexpr std::array names{"rows", "pinning", "frames", "streams", "light-work", "heavy-work", "latency"};
    return names[static_cast<int>(experiment)];
}

std::string_view name_of(ExperimentVariant variant) {
    constexpr std::array names{
        "one-copy",        "copy-per-row",    "pageable-upload",   "pinned-upload", "pageable-download",
        "pinned-download", "copy-each-frame", "keep-on-card",      "one-stream",    "several-streams",
        "serial-cpu",      "kernel-alone",    "kernel-and-copies", "registers",     "shared",
        "constant",        "local",           "global-in-l1",      "global-in-l2",  "global-in-dram"};
    return names[static_cast<int>(variant)];
}

std::optional<double> break_even(const ExperimentResults& results, ExperimentVariant variant) {
    // Maps the logarithm of the size to the logarithm of the speed-up over the CPU.
    std::map<double, double> log_speedups;
    for (const ExperimentResult& result : results)
        if (result.variant == variant || result.variant == ExperimentVariant::SerialCpu)
            log_speedups[std::log(result.size)] += (result.variant == variant ? -1 : 1) * std::log(result.time.median);
    std::optional<double> crossing;
    std::optional<std::pair<double, double>> before;
    for (const auto& [size, log_speedup] : log_speedups) {
        if (log_speedup <= 0)
            crossing.reset();
        else if (!crossing)
            crossing =
                std::exp(before ? size - (size - before->first) * log_speedup / (log_speedup - before->second) : size);
        before = {size, log_speedup};
    }
    return crossing;
}

}  // namespace gridlens
