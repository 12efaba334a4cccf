#pragma once

#include <QString>
#include <QStringList>

#include "gpu/model/scenario.h"

namespace gridlens::files {

bool is_source_file(const QString& path);

/// Reads a `.cu` or `.ptx` file, from disk or from the program's resources. Headers are looked for beside it.
Source read_source(const QString& path, const std::string& encoding = {});

/// The same for a file of any suffix.
Source read_any_source(const QString& path, const std::string& encoding);

/// A source file's contents, as a compiler and the editor take them. `name` is for messages.
std::string to_source_text(const QByteArray& bytes, const QString& name, const std::string& encoding);

/// The files that it includes from its folders.
QStringList header_paths(const Source& source);

/// Headers that are not plain UTF-8 are decoded and copied into the source.
void add_include_folder(Source& source, const QString& folder);

/// Keeps the encoding and the line ends of the file that it replaces, and refuses to replace one that does not decode.
void write_source(const Source& source, const QString& path);

/// Returns the source with copies of the headers that it includes from its folders, so that it no longer needs those
/// folders.
Source with_own_headers(Source source);

}  // namespace gridlens::files
