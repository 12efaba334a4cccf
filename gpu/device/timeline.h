#pragma once

#include <vector>

namespace gridlens {

enum class TimelineTrack { Cpu, Bus, Gpu };
enum class TimelinePhase { Allocate, Upload, Launch, Kernel, Wait, Download, Free };

/// In microseconds since the timeline began.
struct TimelineSpan {
    TimelineTrack lane{};
    TimelinePhase phase{};
    double start = 0, end = 0;

    bool operator==(const TimelineSpan&) const = default;
};

using Timeline = std::vector<TimelineSpan>;

}  // namespace gridlens
