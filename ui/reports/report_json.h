#pragma once

#include "ui/reports/cost_json.h"
#include "ui/reports/report.h"

namespace gridlens::reports {

constexpr int report_format = 1;

ReportJson report_json(const Report& report);
ReportJson cause_json(const Cause& cause, const Scenario& scenario);
/// A negative indent gives one line.
std::string dump(const ReportJson& json, int indent = 2);

}  // namespace gridlens::reports
