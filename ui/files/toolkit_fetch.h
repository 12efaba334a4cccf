#pragma once

#include <QProcess>

namespace gridlens::files {

/// Starts fetching NVIDIA's compiler into the user's own folder, where the next compile finds it.
void start_fetching_toolkit(QProcess& process);
/// Call this after the process has ended. Throws `ErrorKind::FetchFailed` if it failed.
void require_fetched(QProcess& process);

}  // namespace gridlens::files
