#pragma once

#include <optional>

#include "gpu/replay/shared_memory.h"

namespace gridlens::ui {

enum class ViewMode { Data, Threads };
/// In the order of `canvas.frag`'s constants.
enum class Colouring { Block, Thread, Warp, Count, Result, Waste };
/// What stands beside the canvas.
enum class Page { Thread, Warp, Spaces, Occupancy, Blocks, Shapes, Timeline, Experiments };

/// What a presenter has beside the canvas.
enum class Panel { Source, Shape, Page, Results };

/// What the canvas shows of a trace. Changing it launches nothing, though shared memory and variables need a replay.
struct View {
    ViewMode mode = ViewMode::Data;
    Colouring colouring = Colouring::Block;
    std::size_t buffer = 0;  ///< The shared arrays follow the buffers.
    Direction direction = Direction::Writes;
    bool before = false;  ///< Show the data as it was before the launch, or a variable's first value.
    std::uint32_t slice = 0;
    replay::SharedMoment shared{};
    std::string variable{};  ///< What the threads are coloured by, in place of `colouring`.
    bool lights_differences = false;

    bool operator==(const View&) const = default;
    void colour_by(Colouring chosen) {
        colouring = chosen;
        variable.clear();
    }
    /// Threads have no counts, and their only result is a variable.
    [[nodiscard]] Colouring shown_colouring() const {
        if (mode == ViewMode::Threads && !variable.empty()) return Colouring::Result;
        return mode == ViewMode::Threads && colouring > Colouring::Warp ? Colouring::Block : colouring;
    }
};

/// An element or a thread, under the cursor or selected. Neither depends on the launch's shape.
struct Spot {
    std::optional<ElementRef> element{};
    Direction direction = Direction::Writes;  ///< Whose owner is meant, for an element.
    std::optional<ThreadId> thread{};

    bool operator==(const Spot&) const = default;
    [[nodiscard]] bool empty() const { return !element && !thread; }
    /// The thread itself if the launch has it, or else the element's lowest owner.
    [[nodiscard]] std::optional<ThreadNumber> thread_in(const Trace& trace) const;
};

enum class Scope { Nothing, Thread, Warp, Block };

struct Selection {
    Spot spot;
    Scope lit = Scope::Nothing;             ///< Whose accesses are lit up, around the spot's thread.
    std::optional<ElementAccess> access{};  ///< One of several to the element, if the user has picked one.

    bool operator==(const Selection&) const = default;
    [[nodiscard]] std::optional<ThreadNumber> thread_in(const Trace& trace) const;
    [[nodiscard]] std::optional<ThreadRange> lit_threads(const Trace& trace) const;
};

enum class DisplayPath { Host, Interop, ThroughHost };

}  // namespace gridlens::ui
