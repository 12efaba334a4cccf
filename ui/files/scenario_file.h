#pragma once

#include <QString>

#include "gpu/model/scenario.h"

// The `.gridlens` format, which `docs/files.md` describes.
namespace gridlens::files {

constexpr int scenario_format = 8;

bool is_scenario_file(const QString& path);

/// Only reads: nothing in the file is run, and a file that is refused stays as it is.
Scenario read_scenario(const QString& path);
/// Writes atomically. The file includes the source's own headers and all data, so it depends on no other file.
void write_scenario(const Scenario& scenario, const QString& path);

}  // namespace gridlens::files
