#pragma once

#include "gpu/steps/block_run.h"

namespace gridlens::steps {

/// One value that the user follows, with all that went into it and all that it went into.
struct Focus {
    Cell cell;
    std::optional<AccessIndex> write;     ///< Nothing for the value that the cell has at the start.
    std::vector<AccessIndex> accesses{};  ///< Ascending.
    std::uint32_t thread = 0;             ///< The one that wrote the value, or else the first to read it.

    [[nodiscard]] bool has(AccessIndex access) const;
};

/// The value that the cell has at that time. If nothing reads the one that it starts with, its first new value.
Focus focus_on(const BlockRun& run, Cell cell, Time time);

/// The result that most went into, of one thread or of all. Nothing if there is no write to memory.
std::optional<Focus> main_result(const BlockRun& run, std::optional<std::uint32_t> thread = {});

}  // namespace gridlens::steps
