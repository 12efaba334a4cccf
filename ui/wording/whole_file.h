#pragma once

#include <QString>

#include "gpu/run/outcome.h"

namespace gridlens::wording {

/// Why only the device code of a program could be compiled, if so.
std::optional<Error> host_error(const Outcome& outcome);
QString describe_host_error(const Error& error, const Source& source);

/// The line that gridlens supplied and plain nvcc would need, or empty.
QString describe_missing_includes(const Source& source);

}  // namespace gridlens::wording
