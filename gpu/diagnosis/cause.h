#pragma once

#include "gpu/run/outcome.h"

namespace gridlens {

class Runner;

/// The comments list `Cause::numbers`.
enum class CauseKind {
    // Each of these was checked by running the launch that mends it.
    GridAndBlockSwapped,
    BlockTooLarge,
    GridAxesSwapped,
    GridTooSmall,  // threads along the axis, size, blocks needed
    ArgumentsSwapped,
    SharedCountForBytes,  // bytes given, bytes per element, bytes needed
    SharedTooSmall,       // the same
    BlockIsNotTile,
    InclusiveGuard,  // checked by running the mended text
    // These follow from how the index moves from thread to thread, and from who is active.
    UnsignedUnderflow,  // how far below zero, the index
    MissingGuard,       // threads along the axis, size
    FlatGuard,          // the thread's x, width
    GuardsSwapped,      // width, height
    RowIsHeight,        // step per row, row length
    RowIsGridWidth,     // the same
    WrongRowLength,     // the same
    IgnoresThread,      // the block's size along the axis
    IgnoresBlock,       // the grid's size along the axis
    BlocksOverlap,      // step per block, elements per block
    BlocksLeaveGaps,    // the same
    LoopStride,         // step per turn, threads in the grid
    Neighbour,          // the thread's own position, the index
    // These follow from a race's two sides.
    MissingBarrier,  // the earlier line, the later, whether the earlier writes
    UnatomicUpdate,
    UpdatedInPlace,
};

struct Cause {
    CauseKind kind{};
    std::vector<std::int64_t> numbers{};
    int axis = 0;
    std::string name{};  ///< Of the buffer, or the comparison's sign.
    int line = 0;
    /// A change that has been run, and that removed these findings without bringing an error.
    std::optional<Scenario> remedy{};
    std::vector<std::size_t> findings{};  ///< Indexes those that it explains.
};

/// Only what the trace supports, so some findings get none.
std::vector<Cause> find_causes(Runner& runner, const Outcome& outcome, const RunOptions& options,
                               const std::stop_token& stop = {});

}  // namespace gridlens
