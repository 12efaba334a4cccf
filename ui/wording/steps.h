#pragma once

#include <QStringList>

#include "gpu/steps/race_orders.h"
#include "gpu/steps/step_list.h"

// A block's run in words: its cells, its steps, and how its values were worked out.
namespace gridlens::wording {

/// `in[5]`, `tile[1][2]`, or `sum` for the variable of the thread `own`. Another thread's is `T5.sum`.
QString cell_name(const steps::BlockRun& run, steps::Cell cell, std::optional<std::uint32_t> own = {});
/// Where an array lives, such as `shared`.
QString memory_name(steps::Array::Kind kind);
/// `T5`, or `T(1,2)`.
QString short_thread_name(const steps::BlockRun& run, std::uint32_t thread);
/// The number that an access moved, or `?` if that was unset.
QString access_value(const steps::BlockRun& run, steps::AccessIndex index);

/// `half = 4`, or empty.
QString step_counters(const steps::BlockRun& run, const steps::StepLabel& label);
/// `line 6`, or `lines 6–7`.
QString step_lines(const steps::StepLabel& label);
/// Its counters or its turn, if it has any, and then its lines.
QStringList step_label(const steps::BlockRun& run, steps::Step step, steps::Grain grain);

/// A write, worked out: `c[5]`, `a[4]*b[1] + a[5]*b[5]`, `3*2 + 1*7` and `13`.
struct WorkedWrite {
    QString target, formula, numbers, result;
    int values = 0;  ///< How many the formula names.
};
/// For `since` and `most_values`, see `steps::work_out`.
WorkedWrite worked_write(const steps::BlockRun& run, steps::AccessIndex write, std::optional<steps::AccessIndex> since,
                         int most_values);

/// What is wrong with an access, as a sentence. Empty if nothing is.
QString describe_fault(const steps::BlockRun& run, steps::AccessIndex index);
/// Why the run is not all of the block's. Empty if it is.
QString describe_ending(const steps::BlockRun& run);
QString describe(const steps::RaceOrder& order, const Race& race, const Launch& launch);

}  // namespace gridlens::wording
