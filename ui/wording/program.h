#pragma once

#include <QStringList>

#include "gpu/record/transcript.h"

// A recorded program's steps and findings.
namespace gridlens::wording {

/// The call in a word, or the kernel's name.
QString headline(const record::Step& step);
/// What it worked on.
QString describe(const record::Step& step);

QString headline(const record::HostFinding& finding);
QString describe(const record::HostFinding& finding);

/// How the program ended, in a sentence.
QString describe_ending(const record::Transcript& transcript);
QStringList notes_on(const record::Transcript& transcript);

/// Where a recorded launch's pointers lead, for those that do not lead to the start of a buffer of their own.
QStringList describe_pointers(const Scenario& scenario, const Signature& signature);

}  // namespace gridlens::wording
