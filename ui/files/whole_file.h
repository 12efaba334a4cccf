#pragma once

#include <QByteArray>
#include <QString>

namespace gridlens::files {

/// Throws `Problem::FileUnreadable` or `Problem::FileTooLarge`.
QByteArray read_file(const QString& path, qint64 max_mebibytes);

/// Atomic: an older file of that name stays untouched unless all of the new one is on disk.
void write_file(const QString& path, const QByteArray& contents);

/// Whatever its case.
bool has_suffix(const QString& path, std::initializer_list<const char*> suffixes);

}  // namespace gridlens::files
