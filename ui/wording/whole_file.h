#pragma once

#include <QString>
#include <QStringList>

#include "gpu/run/outcome.h"

namespace gridlens::wording {

/// Why only the device code of a program could be compiled, if so.
std::optional<Error> host_error(const Outcome& outcome);
QString describe_host_error(const Error& error, const Source& source);

/// The line that gridlens supplied and plain nvcc would need, or empty.
QString describe_missing_includes(const Source& source);

/// Empty unless a file of the source could not be decoded.
QString describe_undecoded(const Source& source);

/// Where a file's numbers have lost digits on their way into a buffer.
QStringList describe_narrowed_data(const Scenario& scenario, const Signature& signature);

}  // namespace gridlens::wording
