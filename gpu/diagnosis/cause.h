#pragma once

#include "gpu/run/outcome.h"
#include "gpu/source/slips.h"

namespace gridlens {

// A finding says what went wrong, such as a write out of bounds. A *cause* is the mistake behind it, such as a grid and
// a block given in the wrong order. A wrong explanation misleads more than none, so each cause needs evidence.
//
// The launch is suspected first (`launch_causes.cpp`). Each rule there proposes a corrected scenario, which is then
// run, and the cause is accepted only if the finding goes away. The same run shows which other findings it explains.
// Then the kernel is suspected (`code_causes.cpp`). Code can rarely be corrected automatically, so most of those rules
// replay the threads involved, measure how the index moves from thread to thread, and look for the pattern of a known
// mistake. The first rule that fits wins. Last, `slip_causes.cpp` tries changing single tokens, to find the line.

class Runner;

/// The comment on each kind lists its `Cause::numbers`.
enum class CauseKind {
    // Each of these is confirmed by running a corrected launch.
    GridAndBlockSwapped,
    BlockTooLarge,
    GridAxesSwapped,
    GridTooSmall,  // threads along the axis, size, blocks needed
    ArgumentsSwapped,
    SharedCountForBytes,  // bytes given, bytes per element, bytes needed
    SharedTooSmall,       // the same
    BlockIsNotTile,
    InclusiveGuard,  // confirmed by running the corrected source
    AndForOr,        // the same
    OneWrongToken,   // the same
    // These are inferred from how the index moves from thread to thread, and from which threads are active.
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
    LoopStride,         // step per iteration, threads in the grid
    Neighbour,          // the thread's own position, the index
    IgnoresChannels,    // elements per pixel
    PointerStep,        // step per iteration, row length
    RowStepInBytes,     // step per row, bytes per element
    RowStepInElements,  // row length, bytes per element
    IndexOverflow,      // the index that was meant, and the one that came of it; found by running the corner blocks
    // These are inferred from the sizes in a program's calls. All have the size, and the bytes per element.
    AllocationTooShort,
    CopyTooShort,
    SizeInBytes,
    // These are inferred from the two accesses of a race.
    FenceIsNoBarrier,
    MissingBarrier,  // the earlier line, the later, whether the earlier writes
    UnatomicUpdate,
    UpdatedInPlace,
};

struct Cause {
    CauseKind kind{};
    std::vector<std::int64_t> numbers{};
    int axis = 0;
    std::string name{};  ///< The buffer's name, or for a cause in a guard, the wrong operator.
    int line = 0;        ///< The line to change, or 0.
    /// A corrected scenario that has been run, and that removed these findings without adding an error.
    std::optional<Scenario> remedy{};
    std::vector<std::size_t> findings{};      ///< The findings that it explains, as indices into `Outcome::findings`.
    std::optional<source::TokenEdit> edit{};  ///< What `remedy` changes, if `find_slip` found it.
};

/// Returns only causes that there is evidence for, so some findings get none.
std::vector<Cause> find_causes(Runner& runner, const Outcome& outcome, const RunOptions& options,
                               const std::stop_token& stop = {});

/// The index of the finding to fix first: the first of several that have one cause, or else the earliest of the most
/// severe. Nothing if there are no findings.
std::optional<std::size_t> first_to_fix(const std::vector<Finding>& findings, const std::vector<Cause>& causes);

/// The other findings that have the same cause as that one, and so go away with it.
std::vector<std::size_t> consequences_of(std::size_t finding, const std::vector<Cause>& causes);

}  // namespace gridlens
