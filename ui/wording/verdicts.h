#pragma once

#include <QString>

#include "gpu/diagnosis/judge.h"

namespace gridlens::wording {

/// As reports have it.
std::string_view name_of(Verdict::Kind kind);
QString describe(const Verdict& verdict);

}  // namespace gridlens::wording
