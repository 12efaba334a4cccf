#pragma once

#include <QLockFile>
#include <optional>

#include "gpu/model/error.h"
#include "gpu/model/scenario.h"
#include "ui/workspace/job_queue.h"

namespace gridlens::ui {

/// A copy of unsaved work in the user's data folder. A lock tells a running program's copy from one left by a crash.
class Backup {
public:
    /// Gets nothing after a copy that was written, and else the reason. It may be called on any thread.
    using Report = std::function<void(const std::optional<Error>&)>;

    explicit Backup(Report report);

    /// Returns at once; the file is written in the background.
    void keep(Scenario scenario);
    /// Waits for any write, so that nothing is left.
    void drop();

    /// Makes an abandoned copy this program's own.
    void adopt(const QString& abandoned);

    /// The newest copy whose program has gone.
    [[nodiscard]] std::optional<QString> find_abandoned() const;

private:
    Report report_;
    QString folder_, path_;
    QLockFile lock_;
    std::mutex writing_;
    JobQueue writer_;
};

}  // namespace gridlens::ui
