#pragma once

#include <QLockFile>
#include <optional>

#include "gpu/model/error.h"

#include "ui/session/job_queue.h"

namespace gridlens::ui {

/// Keeps a copy of unsaved work in the user's data folder, so that a crash does not lose it.
///
/// Several instances of gridlens share that folder, and none may offer to restore work that is still open in another.
/// So each writes to a file with a random name, and holds a lock file for as long as that copy exists. A copy whose
/// lock can be taken has outlived its process, and is called abandoned.
class Backup {
public:
    /// Is called after each attempt to write, with the error if there was one. It may be called on any thread.
    using Report = std::function<void(const std::optional<Error>&)>;

    /// Each kind of work has its own `folder`, within the user's data folder.
    Backup(const QString& folder, Report report);

    /// Calls `write` with the copy's path, in the background, and returns at once.
    void keep(std::function<void(const QString&)> write);
    /// Deletes the copy. It first waits for a write in progress, which would otherwise bring the file back.
    void drop();

    /// Takes over an abandoned copy, so that the restored work stays backed up and is not offered again.
    void adopt(const QString& abandoned);

    /// The path of the newest abandoned copy, if there is one.
    [[nodiscard]] std::optional<QString> find_abandoned() const;

private:
    Report report_;
    QString folder_, path_;
    QLockFile lock_;
    std::mutex writing_;
    JobQueue writer_;
};

}  // namespace gridlens::ui
