#include "ui/wording/experiments.h"

#include <QCoreApplication>
#include <algorithm>
#include <cmath>

#include "ui/wording/quantities.h"

namespace gridlens::wording {
namespace {

struct Experiments {
    Q_DECLARE_TR_FUNCTIONS(Experiments)
};

/// Rounded to two significant digits, because the size is interpolated between measured sizes.
QString about(double size) { return elements(to_two_digits(size)); }

QString conclude_sizes(const ExperimentResults& results) {
    const std::optional<double> alone = break_even(results, ExperimentVariant::KernelAlone);
    const std::optional<double> with_copies = break_even(results, ExperimentVariant::KernelAndCopies);
    const QString largest = elements(results.back().size);
    return (alone ? Experiments::tr("With the data already in device memory, the GPU is faster from about %1.")
                        .arg(about(*alone))
                  : Experiments::tr("Even without copies, the CPU is faster up to %1.").arg(largest)) +
           ' ' +
           (with_copies
                ? Experiments::tr("With upload and download, the GPU is faster from about %1.").arg(about(*with_copies))
                : Experiments::tr("With upload and download, the GPU is still slower at %1: moving the data takes "
                                  "longer than the work.")
                      .arg(largest));
}

}  // namespace

std::int64_t to_two_digits(double size) {
    const double unit = std::pow(10, std::floor(std::log10(size)) - 1);
    return std::llround(std::round(size / unit) * unit);
}

QString name(TimelinePhase phase) {
    return std::array{Experiments::tr("Allocate"), Experiments::tr("Upload"), Experiments::tr("Launch"),
                      Experiments::tr("Kernel"),   Experiments::tr("Wait"),   Experiments::tr("Download"),
                      Experiments::tr("Free")}[static_cast<int>(phase)];
}

QString name(ExperimentVariant variant) {
    switch (variant) {
    case ExperimentVariant::OneCopy: return Experiments::tr("One copy");
    case ExperimentVariant::CopyPerRow: return Experiments::tr("A copy per row");
    case ExperimentVariant::PageableUpload: return Experiments::tr("Upload, pageable");
    case ExperimentVariant::PinnedUpload: return Experiments::tr("Upload, pinned");
    case ExperimentVariant::PageableDownload: return Experiments::tr("Download, pageable");
    case ExperimentVariant::PinnedDownload: return Experiments::tr("Download, pinned");
    case ExperimentVariant::CopyEachFrame: return Experiments::tr("Copy every frame");
    case ExperimentVariant::KeepOnCard: return Experiments::tr("Keep it on the GPU");
    case ExperimentVariant::OneStream: return Experiments::tr("One stream");
    case ExperimentVariant::SeveralStreams: return Experiments::tr("A stream per chunk");
    case ExperimentVariant::SerialCpu: return Experiments::tr("Serial CPU");
    case ExperimentVariant::KernelAlone: return Experiments::tr("GPU, no copies");
    case ExperimentVariant::KernelAndCopies: return Experiments::tr("GPU with copies");
    case ExperimentVariant::Registers: return Experiments::tr("Registers");
    case ExperimentVariant::Shared: return Experiments::tr("Shared");
    case ExperimentVariant::Constant: return Experiments::tr("Constant, cached");
    case ExperimentVariant::Local: return Experiments::tr("Local, in L1");
    case ExperimentVariant::GlobalInL1: return Experiments::tr("Global, in L1");
    case ExperimentVariant::GlobalInL2: return Experiments::tr("Global, in L2");
    case ExperimentVariant::GlobalInDram: break;
    }
    return Experiments::tr("Global, in DRAM");
}

QString name(Experiment experiment) {
    return std::array{Experiments::tr("Row by row"),      Experiments::tr("Pinned memory"),
                      Experiments::tr("Every frame"),     Experiments::tr("Streams"),
                      Experiments::tr("CPU: light work"), Experiments::tr("CPU: heavy work"),
                      Experiments::tr("Latency")}[static_cast<int>(experiment)];
}

QString describe(Experiment experiment) {
    switch (experiment) {
    case Experiment::Rows:
        return Experiments::tr(
            "A 1024 × 768 picture is uploaded to the GPU twice: first in one copy, and then with one copy for each "
            "row.");
    case Experiment::Pinning:
        return Experiments::tr(
            "The same 3 MiB are copied using ordinary memory from malloc, and then using pinned memory from "
            "cudaMallocHost.");
    case Experiment::Frames:
        return Experiments::tr(
            "A picture is inverted 60 times: first with an upload and a download each time, then with only one upload "
            "and one download.");
    case Experiment::Streams:
        return Experiments::tr(
            "16 MiB are uploaded, processed and downloaded in 4 chunks. One stream does one step at a time, but "
            "several streams can overlap the steps.");
    case Experiment::LightWork:
        return Experiments::tr(
            "Pixels are inverted by a loop on one CPU core, and by a kernel, including its launch and the wait for it. "
            "The x axis is the number of elements.");
    case Experiment::HeavyWork:
        return Experiments::tr(
            "Each element gets 16 rounds of arithmetic, from a loop on one CPU core and from a kernel. The x axis is "
            "the number of elements.");
    case Experiment::Latency: break;
    }
    return Experiments::tr(
        "One thread follows a chain of pointers, so each load waits for the one before. For registers, a chain of "
        "arithmetic is timed instead.");
}

QString conclude(Experiment experiment, const ExperimentResults& results) {
    const double first = results[0].time.median;
    const double second = results[1].time.median;
    switch (experiment) {
    case Experiment::Rows:
        return Experiments::tr(
                   "Copying row by row takes %1 as long. Each copy costs about %2, however few bytes it moves.")
            .arg(ratio(second / first), duration(second / static_cast<double>(results[1].size)));
    case Experiment::Pinning:
        return Experiments::tr(
                   "An upload from pageable memory takes %1 as long, because the driver first copies the data into its "
                   "own pinned memory.")
            .arg(ratio(first / second));
    case Experiment::Frames:
        return Experiments::tr("Copying every frame takes %1 as long. Copy once, and leave the data on the GPU.")
            .arg(ratio(first / second));
    case Experiment::Streams:
        return is_tie(results[0].time, results[1].time) || second > first
                   ? Experiments::tr("Several streams are no faster than one on this GPU.")
                   : Experiments::tr(
                         "One stream takes %1 as long. With several streams, copies and kernels run at the same time.")
                         .arg(ratio(first / second));
    case Experiment::Latency:
        return Experiments::tr("A load from DRAM takes %1 as long as one from shared memory.")
            .arg(ratio(results.back().time.median / second));
    default: return conclude_sizes(results);
    }
}

QString describe(const Timeline& timeline) {
    const auto launch = std::ranges::find(timeline, TimelinePhase::Launch, &TimelineSpan::phase);
    const auto kernel = std::ranges::find(timeline, TimelinePhase::Kernel, &TimelineSpan::phase);
    if (launch == timeline.end() || kernel == timeline.end()) return {};
    const double whole = std::ranges::max(timeline, {}, &TimelineSpan::end).end;
    const QString opening =
        launch->end < kernel->end
            ? Experiments::tr(
                  "The launch returns %1 before the kernel ends, so the CPU has to wait before it uses the result.")
                  .arg(duration(kernel->end - launch->end))
            : Experiments::tr(
                  "This kernel is so short that it had ended when the launch returned. The CPU cannot count on that, "
                  "and still has to wait.");
    return opening + ' ' +
           Experiments::tr("The kernel takes %1 of the total %2.")
               .arg(percent((kernel->end - kernel->start) / whole), duration(whole));
}

}  // namespace gridlens::wording
