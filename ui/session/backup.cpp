#include "ui/session/backup.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace gridlens::ui {
namespace {

QString lock_of(const QString& path) { return path + QStringLiteral(".lock"); }

}  // namespace

Backup::Backup(const QString& folder, Report report)
    : report_(std::move(report)),
      folder_(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + QStringLiteral("/gridlens/") +
              folder),
      path_(folder_ + '/' + QUuid::createUuid().toString(QUuid::Id128) + QStringLiteral(".gridlens")),
      lock_(lock_of(path_)) {}

void Backup::keep(std::function<void(const QString&)> write) {
    if (!lock_.isLocked() && (!QDir().mkpath(folder_) || !lock_.tryLock()))
        return report_(Error(ErrorKind::FileUnwritable, {folder_.toStdString(), qt_error_string().toStdString()}));
    writer_.submit(JobKind::Backup, [this, write = std::move(write)](const std::stop_token& stop) {
        const std::lock_guard writing(writing_);
        try {
            if (stop.stop_requested()) return;
            write(path_);
            report_({});
        } catch (const std::exception&) {
            // The previous copy is still intact, and the next edit tries again.
            report_(current_error());
        }
    });
}

void Backup::drop() {
    if (!lock_.isLocked()) return;
    writer_.cancel(JobKind::Backup);
    const std::lock_guard writing(writing_);
    QFile::remove(path_);
    lock_.unlock();
}

void Backup::adopt(const QString& abandoned) {
    drop();
    if (lock_.tryLock()) QFile::rename(abandoned, path_);
}

std::optional<QString> Backup::find_abandoned() const {
    for (const QFileInfo& copy : QDir(folder_).entryInfoList({QStringLiteral("*.gridlens")}, QDir::Files, QDir::Time)) {
        QLockFile lock(lock_of(copy.filePath()));
        // Only a dead process makes a lock stale, however old it is.
        lock.setStaleLockTime(0);
        if (copy.filePath() != path_ && lock.tryLock()) return copy.filePath();
    }
    return std::nullopt;
}

}  // namespace gridlens::ui
