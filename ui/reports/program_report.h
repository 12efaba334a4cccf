#pragma once

#include <QString>
#include <ostream>

#include "gpu/record/transcript.h"

// The reports of `gridlens record`, as `docs/command-line.md` describes them.
namespace gridlens::reports {

/// Writes one launch at a time, because a program may have very many.
void write_json(std::ostream& out, const record::Transcript& transcript);

/// Leaves out the program's output. Launches from one line that have the same kinds of finding are reported once.
QString to_text(const record::Transcript& transcript);

}  // namespace gridlens::reports
