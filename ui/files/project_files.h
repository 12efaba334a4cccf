#pragma once

#include <QStringList>

#include "gpu/record/project.h"

namespace gridlens::files {

/// Whether the file is compiled code for this system, whoever has built it.
bool is_compiled_program(const QString& path);

/// `paths` are source files, or one program that `gridlens build` has made. Each file gets the encoding, the macros and
/// the include folders of `settings`.
record::Project read_project(const QStringList& paths, const Source& settings);

/// Where a file of a project lies.
QString path_of(const Source& file);

}  // namespace gridlens::files
