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

/// To two digits, since it lies between measured sizes.
QString about(double size) { return elements(to_two_digits(size)); }

QString conclude_sizes(const Trials& trials) {
    const std::optional<double> alone = break_even(trials, Way::KernelAlone);
    const std::optional<double> with_copies = break_even(trials, Way::KernelAndCopies);
    const QString largest = elements(trials.back().size);
    return (alone ? Experiments::tr("With the data already on the card, the GPU wins from about %1.").arg(about(*alone))
                  : Experiments::tr("Even without copies, the CPU wins up to %1.").arg(largest)) +
           ' ' +
           (with_copies
                ? Experiments::tr("With both copies, it wins from about %1.").arg(about(*with_copies))
                : Experiments::tr("With both copies, it has not won by %1: moving the data takes longer than the work.")
                      .arg(largest));
}

}  // namespace

std::int64_t to_two_digits(double size) {
    const double unit = std::pow(10, std::floor(std::log10(size)) - 1);
    return std::llround(std::round(size / unit) * unit);
}

QString name(Phase phase) {
    return std::array{Experiments::tr("Allocate"), Experiments::tr("Upload"), Experiments::tr("Launch"),
                      Experiments::tr("Kernel"),   Experiments::tr("Wait"),   Experiments::tr("Download"),
                      Experiments::tr("Free")}[static_cast<int>(phase)];
}

QString name(Way way) {
    switch (way) {
    case Way::OneCopy: return Experiments::tr("One copy");
    case Way::CopyPerRow: return Experiments::tr("A copy per row");
    case Way::PageableUpload: return Experiments::tr("Upload, pageable");
    case Way::PinnedUpload: return Experiments::tr("Upload, pinned");
    case Way::PageableDownload: return Experiments::tr("Download, pageable");
    case Way::PinnedDownload: return Experiments::tr("Download, pinned");
    case Way::CopyEachFrame: return Experiments::tr("Copy every frame");
    case Way::KeepOnCard: return Experiments::tr("Keep it on the card");
    case Way::OneStream: return Experiments::tr("One stream");
    case Way::SeveralStreams: return Experiments::tr("A stream per chunk");
    case Way::SerialCpu: return Experiments::tr("Serial CPU");
    case Way::KernelAlone: return Experiments::tr("GPU, no copies");
    case Way::KernelAndCopies: return Experiments::tr("GPU with copies");
    case Way::Registers: return Experiments::tr("Registers");
    case Way::Shared: return Experiments::tr("Shared");
    case Way::Constant: return Experiments::tr("Constant, cached");
    case Way::Local: return Experiments::tr("Local, in L1");
    case Way::GlobalInL1: return Experiments::tr("Global, in L1");
    case Way::GlobalInL2: return Experiments::tr("Global, in L2");
    case Way::GlobalInDram: break;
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
        return Experiments::tr("A 1024 × 768 picture goes to the card in one copy, and then in one copy for each row.");
    case Experiment::Pinning:
        return Experiments::tr(
            "The same 3 MiB travel from ordinary memory, as malloc gives, and from pinned memory, as cudaMallocHost "
            "gives.");
    case Experiment::Frames:
        return Experiments::tr(
            "A picture is inverted 60 times: with an upload and a download each time, and with one of each in all.");
    case Experiment::Streams:
        return Experiments::tr(
            "16 MiB go up, are worked on and come down, in 4 chunks. One stream does each step in turn; several can "
            "overlap.");
    case Experiment::LightWork:
        return Experiments::tr(
            "Pixels are inverted by a loop on one CPU core, and by a kernel that is launched and waited for. Across: "
            "the number of elements.");
    case Experiment::HeavyWork:
        return Experiments::tr(
            "Each element gets 16 rounds of arithmetic, by a loop on one CPU core, and by a kernel. Across: the number "
            "of elements.");
    case Experiment::Latency: break;
    }
    return Experiments::tr(
        "One thread follows a chain of pointers, so each load waits for the one before. For registers, it is "
        "arithmetic that waits.");
}

QString conclude(Experiment experiment, const Trials& trials) {
    const double first = trials[0].time.median;
    const double second = trials[1].time.median;
    switch (experiment) {
    case Experiment::Rows:
        return Experiments::tr("Row by row takes %1 as long. Each copy costs about %2, however little it carries.")
            .arg(ratio(second / first), duration(second / static_cast<double>(trials[1].size)));
    case Experiment::Pinning:
        return Experiments::
            tr("A pageable upload takes %1 as long, because the driver first copies it into pinned memory of its own.")
                .arg(ratio(first / second));
    case Experiment::Frames:
        return Experiments::tr("Copying every frame takes %1 as long. Copy once, and leave the data on the card.")
            .arg(ratio(first / second));
    case Experiment::Streams:
        return is_tie(trials[0].time, trials[1].time) || second > first
                   ? Experiments::tr("Streams gain nothing on this card.")
                   : Experiments::tr("One stream takes %1 as long: with several, the bus and the GPU work at once.")
                         .arg(ratio(first / second));
    case Experiment::Latency:
        return Experiments::tr("A load from DRAM takes %1 as long as one from shared memory.")
            .arg(ratio(trials.back().time.median / second));
    default: return conclude_sizes(trials);
    }
}

QString describe(const Timeline& timeline) {
    const auto launch = std::ranges::find(timeline, Phase::Launch, &Span::phase);
    const auto kernel = std::ranges::find(timeline, Phase::Kernel, &Span::phase);
    if (launch == timeline.end() || kernel == timeline.end()) return {};
    const double whole = std::ranges::max(timeline, {}, &Span::end).end;
    const QString opening =
        launch->end < kernel->end
            ? Experiments::tr(
                  "The launch returns %1 before the kernel ends, so the CPU has to wait before it uses the result.")
                  .arg(duration(kernel->end - launch->end))
            : Experiments::tr(
                  "This kernel is so short that it had ended when the launch returned. The CPU cannot count on that, "
                  "and still has to wait.");
    return opening + ' ' +
           Experiments::tr("The kernel is %1 of the whole %2.")
               .arg(percent((kernel->end - kernel->start) / whole), duration(whole));
}

}  // namespace gridlens::wording
