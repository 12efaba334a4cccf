#pragma once

#include <QString>
#include <QStringList>

#include "gpu/run/outcome.h"

namespace gridlens::wording {

/// The error in the host code, if only the device code of a program could be compiled.
std::optional<Error> host_error(const Outcome& outcome);
QString describe_host_error(const Error& error, const Source& source);

/// A note about an `#include` that gridlens supplied and nvcc alone would need. Empty if none is missing.
QString describe_missing_includes(const Source& source);

/// Empty unless a file of the source could not be decoded.
QString describe_undecoded(const Source& source);

/// A note for each buffer whose file had more precision than the buffer's type can hold.
QStringList describe_narrowed_data(const Scenario& scenario, const Signature& signature);

}  // namespace gridlens::wording
