#include "gpu/device/experiment.h"

#include <cmath>
#include <map>

namespace gridlens {

std::vector<Way> ways_of(Experiment experiment) {
    using enum Way;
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

std::string_view name_of(Way way) {
    constexpr std::array names{
        "one-copy",        "copy-per-row",    "pageable-upload",   "pinned-upload", "pageable-download",
        "pinned-download", "copy-each-frame", "keep-on-card",      "one-stream",    "several-streams",
        "serial-cpu",      "kernel-alone",    "kernel-and-copies", "registers",     "shared",
        "constant",        "local",           "global-in-l1",      "global-in-l2",  "global-in-dram"};
    return names[static_cast<int>(way)];
}

std::optional<double> break_even(const Trials& trials, Way way) {
    // By the logarithm of the size, that of how many times faster than the CPU it is.
    std::map<double, double> leads;
    for (const Trial& trial : trials)
        if (trial.way == way || trial.way == Way::SerialCpu)
            leads[std::log(trial.size)] += (trial.way == way ? -1 : 1) * std::log(trial.time.median);
    std::optional<double> crossing;
    std::optional<std::pair<double, double>> before;
    for (const auto& [size, lead] : leads) {
        if (lead <= 0)
            crossing.reset();
        else if (!crossing)
            crossing = std::exp(before ? size - (size - before->first) * lead / (lead - before->second) : size);
        before = {size, lead};
    }
    return crossing;
}

}  // namespace gridlens
