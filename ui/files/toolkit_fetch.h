#pragma once

#include <QProcess>

namespace gridlens::files {

/// Starts fetching NVIDIA's compiler into the user's own folder, where the next compile finds it.
void start_fetching_toolkit(QProcess& process);
/// Once the process has ended. Throws `Problem::FetchFailed`.
void require_fetched(QProcess& process);

}  // namespace gridlens::files
