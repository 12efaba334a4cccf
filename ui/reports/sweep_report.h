#pragma once

#include <QString>

#include "gpu/run/shape_result.h"

namespace gridlens::reports {

struct SweepReport {
    std::string kernel;
    EngineKind engine{};
    std::vector<ShapeResult> shapes{};  ///< In the order of `comes_before`.
    std::string card{};                 ///< The GPU that measured the times.
    std::string stored_on{};            ///< The date of stored times; empty if they were measured just now.
    QString guesses{};
};

// As `docs/command-line.md` describes them.
std::string to_json(const SweepReport& report);
std::string to_csv(const SweepReport& report);
QString to_text(const SweepReport& report);

}  // namespace gridlens::reports
