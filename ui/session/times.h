#pragma once

#include <deque>
#include <optional>

#include "gpu/device/timing.h"
#include "gpu/model/launch.h"

namespace gridlens::ui {

struct ShapeTime {
    Launch launch;
    Measurement kernel;
};

/// What has been measured for the open kernel and data.
struct Times {
    std::optional<Timing> latest;
    bool is_current = false;       ///< False while `latest` still belongs to an earlier shape.
    bool is_stored = false;        ///< Whether the times are from the measurement sheet, as there is no card.
    std::deque<ShapeTime> recent;  ///< Newest first, each shape once.

    void record(const Launch& launch, const Timing& timing) {
        constexpr std::size_t kept_shapes = 5;
        latest = timing;
        is_current = true;
        std::erase_if(recent, [&](const ShapeTime& earlier) { return earlier.launch == launch; });
        recent.push_front({launch, timing.kernel});
        if (recent.size() > kept_shapes) recent.pop_back();
    }
};

}  // namespace gridlens::ui
