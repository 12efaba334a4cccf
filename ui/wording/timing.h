#pragma once

#include <QString>

#include "gpu/device/timing.h"
#include "gpu/run/outcome.h"

namespace gridlens::wording {

/// What the times mean, in a plain sentence.
QString describe(const Timing& timing);

QString describe(UntimedReason reason);

/// `±2.1`: half the distance between the quartiles, in the median's unit.
QString spread(const Measurement& measurement);

QString rate(const TransferTime& transfer);

/// The label beside every time that was stored earlier instead of measured just now.
QString origin(const std::string& card, const std::string& date);

}  // namespace gridlens::wording
