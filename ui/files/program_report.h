#pragma once

#include <QString>
#include <ostream>

#include "gpu/record/transcript.h"

// The reports of `gridlens record`, as `docs/command-line.md` describes them.
namespace gridlens::files {

/// Launch by launch, since there may be very many.
void write_json(std::ostream& out, const record::Transcript& transcript);

/// Without the program's output. Launches of one line that went alike are told once.
QString to_text(const record::Transcript& transcript);

}  // namespace gridlens::files
