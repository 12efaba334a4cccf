#pragma once

#include "ui/export/exporting.h"

namespace gridlens::ui {

/// What an export needs besides the view itself.
struct Awaited {
    bool review = false, times = false;
    QStringList facts{};
};

/// Handles events until the session has all that, or has nothing more to do.
void wait_for(Session& session, const Awaited& awaited, const ExportOptions& options, double share_done);

/// Throws `Cancelled` if the user has given up.
void report_progress(const ExportOptions& options, double share_done);

}  // namespace gridlens::ui
