#pragma once

#include "ui/files/stored_data.h"

// A scenario as the keys of a `.gridlens` file, for the files that hold more than one.
namespace gridlens::files {

/// Reads a `.gridlens` file with `read_stored`, and throws the same errors.
void read_gridlens(const QString& path, const std::function<void(const Json&)>& read);
/// Adds the data and the format's number.
void write_gridlens(Json json, DataWriter& writer, const QString& path);

Scenario read_scenario_json(const Json& json, const DataReader& data);
Json scenario_json(const Scenario& scenario, DataWriter& writer);

}  // namespace gridlens::files
