#include "gpu/run/target_selector.h"

#include <algorithm>
#include <cstdlib>

namespace gridlens {

int TargetSelector::architecture() {
    int chosen = wanted_.architecture;
    if (const char* usual = std::getenv("GRIDLENS_COMPUTE"); chosen == 0 && usual != nullptr)
        chosen = static_cast<int>(std::strtol(usual, nullptr, 10));
    if (!engines_.status().card) return chosen > 0 ? limits_of(chosen).architecture : default_architecture;
    // A card can be newer than the toolkit.
    return chosen > 0 && chosen != engines_.status().info->architecture ? limits_of(chosen).architecture
                                                                        : engines_.architecture_for_card();
}

std::vector<SmLimits> TargetSelector::architectures() {
    std::vector<SmLimits> all;
    if (engines_.status().card) {
        all.push_back(engines_.status().info->sm);
        all.back().architecture = engines_.architecture_for_card();
    }
    for (const Architecture& known : known_architectures())
        if (std::ranges::count(compiler_.toolkit().architectures, known.limits.architecture) != 0 &&
            std::ranges::count(all, known.limits.architecture, &SmLimits::architecture) == 0)
            all.push_back(known.limits);
    std::ranges::sort(all, {}, &SmLimits::architecture);
    return all;
}

SmLimits TargetSelector::limits_of(int architecture) {
    const std::vector<SmLimits> known = architectures();
    const auto sm = std::ranges::find(known, architecture, &SmLimits::architecture);
    if (sm == known.end()) {
        std::string names;
        for (const SmLimits& each : known)
            names += (names.empty() ? "" : ", ") + format_architecture(each.architecture);
        throw Error(ErrorKind::UnknownArchitecture, {format_architecture(architecture), names});
    }
    return *sm;
}

}  // namespace gridlens
