#pragma once

#include <nlohmann/json.hpp>

#include "gpu/run/shape_result.h"

// The parts that the reports of `check` and `sweep` have in common. Each is null where there is nothing to give.
namespace gridlens::reports {

using ReportJson = nlohmann::ordered_json;

template <class Triple>
ReportJson triple(const Triple& value) {
    return ReportJson::array({value.x, value.y, value.z});
}

ReportJson traffic_json(const ShapeResult& result);
ReportJson occupancy_json(const std::optional<Occupancy>& occupancy);

}  // namespace gridlens::reports
