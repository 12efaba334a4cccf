#pragma once

#include <QByteArray>
#include <QString>
#include <QStringList>

namespace gridlens::files {

/// Throws `ErrorKind::FileUnreadable` or `ErrorKind::FileTooLarge`.
QByteArray read_file(const QString& path, qint64 max_mebibytes);

/// Atomic: an older file of that name stays untouched unless all of the new one is on disk.
void write_file(const QString& path, const QByteArray& contents);

/// Throws `ErrorKind::OutputIsInput` if an output is an input or an earlier output, by whatever name or link.
void refuse_to_replace(QStringList inputs, const QStringList& outputs);

/// Ignores upper and lower case.
bool has_suffix(const QString& path, std::initializer_list<const char*> suffixes);

}  // namespace gridlens::files
