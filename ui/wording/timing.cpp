#include "ui/wording/timing.h"

#include <QCoreApplication>
#include <QLocale>
#include <algorithm>
#include <cmath>

#include "ui/wording/quantities.h"

namespace gridlens::wording {
namespace {

struct Times {
    Q_DECLARE_TR_FUNCTIONS(Times)
};

/// Never rounds to all or nothing, which would deny the smaller part.
QString partial_percent(double share) {
    const double value = std::clamp(100 * share, 0.1, 99.9);
    return QLocale().toString(value, 'f', value > 99 || value < 1 ? 1 : 0) + '%';
}

}  // namespace

QString describe(const Timing& timing) {
    if (timing.transfer_microseconds() == 0)
        return Times::tr("This kernel needs no transfer, so all of the time is compute.");
    const double ratio = timing.transfer_microseconds() / timing.kernel.median;
    const QString share = partial_percent(timing.transfer_share());
    if (ratio >= 2)
        return Times::tr("%1 is transfer: the copies take %2 times as long as the kernel.")
            .arg(share, number(std::llround(ratio)));
    if (ratio > 0.5) return Times::tr("%1 is transfer: the copies and the kernel take about as long.").arg(share);
    return Times::tr("Only %1 is transfer: the kernel does enough work to be worth the copies.").arg(share);
}

QString describe(Untimed reason) {
    switch (reason) {
    case Untimed::NoCard:
        return Times::tr(
            "Times are measured on an NVIDIA card. This launch ran on the CPU engine, and none are stored for this "
            "very source and launch.");
    case Untimed::HasErrors: return Times::tr("A launch with an error is not timed.");
    case Untimed::Unpredictable:
        return Times::tr(
            "A kernel that reads unset memory or splits a barrier is not timed: without checks, it could harm the "
            "card.");
    case Untimed::Prints:
        return Times::tr("A kernel that prints is not timed, because printing would be most of the time.");
    case Untimed::TooManyRegisters:
        return Times::tr(
            "Not timed: on this card and without a register cap, the kernel needs too many registers for a block this "
            "large.");
    case Untimed::OtherArchitecture:
        return Times::tr(
            "This card cannot run what was compiled for that compute capability, so the CPU engine ran it, and nothing "
            "was timed.");
    case Untimed::NeedsProgram:
        return Times::tr(
            "Not timed: this launch depends on variables or on pointers in memory that its program had set.");
    case Untimed::OtherBuild: break;
    }
    return Times::tr("Only the optimised build is timed.");
}

QString origin(const std::string& card, const std::string& date) {
    return Times::tr("Stored: %1, %2").arg(text(card), text(date));
}

QString spread(const Measurement& measurement) {
    const double unit = measurement.median < 999.5 ? 1 : measurement.median < 999'500 ? 1e3 : 1e6;
    const double half = (measurement.high - measurement.low) / 2 / unit;
    return QStringLiteral("±") + QLocale().toString(half, 'f',
                                                    half < 0.0095  ? 3
                                                    : half < 0.095 ? 2
                                                    : half < 9.95  ? 1
                                                                   : 0);
}

QString rate(const TransferTime& transfer) {
    const double speed = transfer.gigabytes_per_second();
    return Times::tr("%1 GB/s").arg(QLocale().toString(speed, 'f', speed < 0.095 ? 3 : 1));
}

}  // namespace gridlens::wording
