#pragma once

#include <QString>

#include "gpu/device/timing.h"
#include "gpu/diagnosis/awkward.h"
#include "gpu/diagnosis/cause.h"
#include "gpu/diagnosis/comparison.h"
#include "gpu/replay/story.h"
#include "gpu/run/profile.h"

namespace gridlens::files {

struct Report {
    /// Each is a replay of its own, and an element can have a million readers.
    static constexpr std::size_t most_replayed_threads = 256;

    /// Explains the findings, and the element if `options` watches one.
    static Report of(Runner& runner, const Outcome& outcome, const RunOptions& options);

    const Outcome& outcome;
    std::optional<ElementRef> element{};
    std::vector<replay::Story> stories{};  ///< Of those who touched the element.
    std::vector<Cause> causes{};
    Profile profile{};
    std::optional<Timing> timing{};
    std::vector<Difference> differences{};
    std::optional<AwkwardSizes> awkward{};
    std::vector<Cause> awkward_causes{};
    SourceLine launched_at{};  ///< Of a program's launch. It stands in where a finding has no line.

    /// Null where the replay did not reach that access.
    [[nodiscard]] const replay::Step* step_of(const ElementAccess& access) const;
    /// Limits that this run met, in words.
    [[nodiscard]] QStringList notes() const;
    /// Whether there is an error, a difference from the reference, or with `strict` a warning.
    [[nodiscard]] bool fails(bool strict) const;
};

/// One object, as `docs/command-line.md` describes it.
std::string to_json(const Report& report);

/// In the form that editors and compilers use, so that a terminal can link to the line. `file` stands in for no line.
QString as_diagnostic(const std::string& file, const SourceLine& where, Severity severity, const QString& message,
                      std::string_view kind);

QString to_text(const Report& report);

}  // namespace gridlens::files
