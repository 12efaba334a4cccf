#pragma once

#include <QString>
#include <vector>

#include "gpu/model/scenario.h"

namespace gridlens::course {

struct Example {
    QString id, group, title;
    Scenario scenario;
    bool opens_on_threads = false, is_pattern = false;
};

/// The built-in kernels, the opening one first.
std::vector<Example> examples();

Example example(const QString& id);

}  // namespace gridlens::course
