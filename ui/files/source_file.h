#pragma once

#include <QString>
#include <QStringList>

#include "gpu/model/scenario.h"

namespace gridlens::files {

bool is_source_file(const QString& path);

/// Reads a `.cu` or `.ptx` file, from disk or from the program's resources. Headers are looked for beside it.
Source read_source(const QString& path, const std::string& encoding = {});

/// A source file's contents, as a compiler and the editor take them. `name` is for messages.
std::string to_source_text(const QByteArray& bytes, const QString& name, const std::string& encoding);

/// The files that it includes from its folders.
QStringList header_paths(const Source& source);

/// Headers that are not plain UTF-8 are decoded and taken in.
void add_include_folder(Source& source, const QString& folder);

/// Keeps the encoding and the line ends of the file that it replaces, and refuses to replace one that does not decode.
void write_source(const Source& source, const QString& path);

/// The source with the headers that it includes from its folders taken in, so that it needs those folders no more.
Source with_own_headers(Source source);

}  // namespace gridlens::files
