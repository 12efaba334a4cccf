#pragma once

#include <QString>

#include "gpu/model/error.h"

namespace gridlens::wording {

/// The cause and, where there is one, the remedy.
QString describe(const Error& error);

}  // namespace gridlens::wording
