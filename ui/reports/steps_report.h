#pragma once

#include <QStringList>

#include "gpu/steps/block_run.h"
#include "ui/reports/cost_json.h"

// What `check --steps` says: a step for each span between two barriers.
namespace gridlens::reports {

ReportJson steps_json(const steps::BlockRun& run);
QStringList describe_steps(const steps::BlockRun& run);

/// A number, or a list with one for each field. JSON has no infinity and no NaN, which become null.
ReportJson value_json(const DataType& type, const Bytes& bytes);

}  // namespace gridlens::reports
