#pragma once

#include <QString>

#include "gpu/examine/examine.h"

namespace gridlens::reports {

/// What `gridlens check` says of one launch.
struct Report : Examination {
    SourceLine launched_at{};  ///< The launch's line in a program. Used for findings that have no line.

    /// Notes on the limits that this run reached and the assumptions that it made.
    [[nodiscard]] QStringList notes() const;
};

/// One object, as `docs/command-line.md` describes it.
std::string to_json(const Report& report);

/// Formats a finding as compilers do, so that a terminal or editor can link to the line. `file` is used if `where` has
/// no line.
QString as_diagnostic(const std::string& file, const SourceLine& where, Severity severity, const QString& message,
                      std::string_view kind);

QString to_text(const Report& report);

}  // namespace gridlens::reports
