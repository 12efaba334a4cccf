#pragma once

#include "ui/files/stored_data.h"

// A scenario as the keys of a `.gridlens` file, for the files that hold more than one.
namespace gridlens::files {

/// As `read_stored`.
void read_gridlens(const QString& path, const std::function<void(const Json&)>& read);
/// Adds the data, and the lowest format that will do, so that older releases open as much as they can.
void write_gridlens(Json json, DataWriter& writer, const QString& path);

Scenario read_scenario_json(const Json& json, const DataReader& data);
Json scenario_json(const Scenario& scenario, DataWriter& writer);

}  // namespace gridlens::files
