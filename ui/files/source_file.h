#pragma once

#include <QString>

#include "gpu/model/scenario.h"

namespace gridlens::files {

/// Reads a `.cu` file, from disk or from the program's resources. Headers are looked for beside it.
Source read_source(const QString& path);

}  // namespace gridlens::files
