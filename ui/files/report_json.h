#pragma once

#include "ui/files/cost_json.h"
#include "ui/files/report.h"

namespace gridlens::files {

constexpr int report_format = 1;

ReportJson report_json(const Report& report);
/// A negative indent gives one line.
std::string dump(const ReportJson& json, int indent = 2);

}  // namespace gridlens::files
