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

/// Never rounds to 0% or 100%, which would hide that the smaller part exists.
QString partial_percent(double share) {
    const double value = std::clamp(100 * share, 0.1, 99.9);
    return QLocale().toString(value, 'f', value > 99 || value < 1 ? 1 : 0) + '%';
}

}  // namespace

QString describe(const Timing& timing) {
    if (timing.transfer_microseconds() == 0)
        return Times::tr("This kernel needs no data transfer, so all of the time is spent computing.");
    const double ratio = timing.transfer_microseconds() / timing.kernel.median;
    const QString share = partial_percent(timing.transfer_share());
    if (ratio >= 2)
        return Times::tr("%1 of the time is transfer: %2× as long as the kernel.")
            .arg(share, number(std::llround(ratio)));
    if (ratio > 0.5)
        return Times::tr("%1 of the time is transfer: the copies take about as long as the kernel.").arg(share);
    return Times::tr("Only %1 of the time is transfer: the kernel does enough work to be worth the copies.").arg(share);
}

QString describe(UntimedReason reason) {
    switch (reason) {
    case UntimedReason::NoCard:
        return Times::tr(
            "Timing needs an NVIDIA GPU. This launch ran on the CPU engine, and there are no stored times for this "
            "exact source and launch.");
    case UntimedReason::HasErrors: return Times::tr("A launch with an error is not timed.");
    case UntimedReason::Unpredictable:
        return Times::tr(
            "A kernel with an uninitialised read or a divergent barrier is not timed: timing runs without checks, so "
            "it could hang or crash on the GPU.");
    case UntimedReason::Prints:
        return Times::tr("A kernel that prints is not timed, because printing would take most of the time.");
    case UntimedReason::TooManyRegisters:
        return Times::tr(
            "Not timed: on this GPU and without a register cap, the kernel needs too many registers for a block this "
            "large.");
    case UntimedReason::OtherArchitecture:
        return Times::tr(
            "This GPU cannot run code for the chosen compute capability, so the CPU engine ran the kernel, and nothing "
            "was timed.");
    case UntimedReason::NeedsProgram:
        return Times::tr(
            "Not timed: this launch depends on device variables, or on pointers stored in memory, that the program had "
            "set up.");
    case UntimedReason::NeedsDriver:
        return Times::tr(
            "A kernel is not timed if it uses textures, malloc, launches of its own or a cooperative grid.");
    case UntimedReason::OtherBuild: break;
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
