#pragma once

#include <QString>

#include "gpu/model/scenario.h"

namespace gridlens::wording {

/// The host code for a scenario's launch, with the round-up arithmetic where the grid is fitted.
QString launch_source(const Scenario& scenario, const Signature& signature);

}  // namespace gridlens::wording
