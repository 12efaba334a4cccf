#pragma once

#include <QStringList>

#include "gpu/examine/judge.h"

namespace gridlens::wording {

/// The name that reports use, such as `wrong-result`.
std::string_view name_of(Verdict::Kind kind);
QString describe(const Verdict& verdict);
/// In two or three words.
QString headline(const Verdict& verdict);

/// The first wrong element, and what it was made from in the answer and in the solution: a line for each.
QStringList describe(const ResultComparison& result);

}  // namespace gridlens::wording
