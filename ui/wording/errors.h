#pragma once

#include <QString>
#include <map>

#include "gpu/model/error.h"

namespace gridlens::wording {

/// The cause and, where there is one, the remedy.
QString describe(const Error& error);

/// The error message for each line of that file, from the compiler or the engine.
std::map<int, QString> errors_by_line(const Error& error, const std::string& file);

}  // namespace gridlens::wording
