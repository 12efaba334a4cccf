#pragma once

#include <QStringList>

#include "gpu/record/transcript.h"

// A recorded program's steps and findings.
namespace gridlens::wording {

/// The call in a word, or the kernel's name.
QString headline(const record::RuntimeCall& step);
/// What the call worked on, such as `host → d_in, 4.0 KiB`.
QString describe(const record::RuntimeCall& step);

QString headline(const record::HostFinding& finding);
QString describe(const record::HostFinding& finding);

/// How the program ended, in a sentence.
/// The line's number, followed by the file's name if the program has several.
QString describe_line(const record::Transcript& transcript, const SourceLine& where);
QString describe_ending(const record::Transcript& transcript);
QStringList notes_on(const record::Transcript& transcript);

/// Where a recorded launch's pointers lead, for those that do not lead to the start of a buffer of their own.
QStringList describe_pointers(const Scenario& scenario, const Signature& signature);

}  // namespace gridlens::wording
