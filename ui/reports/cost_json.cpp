#include "ui/reports/cost_json.h"

namespace gridlens::reports {

ReportJson traffic_json(const ShapeResult& result) {
    if (!result.traffic) return nullptr;
    ReportJson json;
    for (const auto& [direction, verb] :
         {std::pair(rules::reads, std::string("load")), std::pair(rules::writes, std::string("store"))}) {
        const Cost& global = (*result.traffic)[rules::GlobalSpace][direction];
        const Cost& shared = (*result.traffic)[rules::SharedSpace][direction];
        json["global_" + verb + "_requests"] = global.requests;
        json["global_" + verb + "_sectors"] = global.transfers;
        json["global_" + verb + "_used_bytes"] = global.used_bytes;
        json["shared_" + verb + "_requests"] = shared.requests;
        json["shared_" + verb + "_wavefronts"] = shared.transfers;
    }
    return json;
}

ReportJson occupancy_json(const std::optional<Occupancy>& occupancy) {
    if (!occupancy) return nullptr;
    return {{"architecture", format_architecture(occupancy->sm.architecture)},
            {"blocks_per_sm", occupancy->blocks},
            {"warps_per_sm", occupancy->warps()},
            {"share", occupancy->share()},
            {"limit", name_of(occupancy->limit())}};
}

}  // namespace gridlens::reports
