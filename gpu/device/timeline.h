#pragma once

#include <vector>

namespace gridlens {

enum class Lane { Cpu, Bus, Gpu };
enum class Phase { Allocate, Upload, Launch, Kernel, Wait, Download, Free };

/// In microseconds since the timeline began.
struct Span {
    Lane lane{};
    Phase phase{};
    double start = 0, end = 0;

    bool operator==(const Span&) const = default;
};

using Timeline = std::vector<Span>;

}  // namespace gridlens
