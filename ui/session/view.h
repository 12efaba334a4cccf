#pragma once

#include <optional>

#include "gpu/replay/shared_memory.h"

namespace gridlens::ui {

/// The three views of the window: who handles an element, what happens when, and why it is slow.
enum class MainView { Owners, Steps, Cost };
enum class ViewMode { Data, Threads };
/// The values must match the `BY_` constants in `canvas.frag`.
enum class Colouring { Block, Thread, Warp, Count, Result, Waste };
/// The pages that can be shown beside the canvas. The first is the Owners view's, and the others make the Cost view.
enum class Page { Thread, Warp, Spaces, Occupancy, Blocks, Shapes, Timeline, Experiments };

/// The one panel that is shown beside the canvas while presenting.
enum class PresenterPanel { Source, Shape, Page, Results };

/// What the canvas shows of a trace. Changing it launches nothing, though shared memory and variables need a replay.
struct View {
    ViewMode mode = ViewMode::Data;
    Colouring colouring = Colouring::Block;
    std::size_t buffer = 0;  ///< An index into `RunModel::trace()`, where the shared arrays follow the buffers.
    Direction direction = Direction::Writes;
    bool before = false;  ///< Show the data as it was before the launch, or a variable's first value.
    std::uint32_t slice = 0;
    replay::BarrierPhase shared{};
    std::string variable{};  ///< What the threads are coloured by, in place of `colouring`.
    bool highlights_differences = false;
    /// With the colouring by block, a picture keeps its own colours until the user zooms in, and blocks are only
    /// outlined.
    bool shows_picture = true;

    bool operator==(const View&) const = default;
    void colour_by(Colouring chosen) {
        colouring = chosen;
        shows_picture = false;
        variable.clear();
    }
    /// The colouring that is actually drawn. The thread view has no counts, results or waste, so it falls back on
    /// blocks; but it draws a variable's values in the way that results are drawn.
    [[nodiscard]] Colouring shown_colouring() const {
        if (mode == ViewMode::Threads && !variable.empty()) return Colouring::Result;
        return mode == ViewMode::Threads && colouring > Colouring::Warp ? Colouring::Block : colouring;
    }
};

/// An element or a thread that is hovered or selected. A thread is stored by its block and thread indices, and an
/// element by its index in a buffer, so a pick can outlast a change of the launch's shape.
struct Pick {
    std::optional<ElementRef> element{};
    Direction direction = Direction::Writes;  ///< For an element, whether its reader or its writer is meant.
    std::optional<ThreadId> thread{};

    bool operator==(const Pick&) const = default;
    [[nodiscard]] bool empty() const { return !element && !thread; }
    /// The picked thread, if the launch has it. For an element, the lowest-numbered thread that touched it.
    [[nodiscard]] std::optional<ThreadNumber> thread_in(const Trace& trace) const;
};

enum class Highlight { Nothing, Thread, Warp, Block };

struct Selection {
    Pick pick;
    Highlight highlight = Highlight::Nothing;  ///< Whether to highlight the pick's thread, its warp or its block.
    std::optional<ElementAccess> access{};     ///< The access to the element that the user has chosen, if any.

    bool operator==(const Selection&) const = default;
    [[nodiscard]] std::optional<ThreadNumber> thread_in(const Trace& trace) const;
    [[nodiscard]] std::optional<ThreadRange> highlighted_threads(const Trace& trace) const;
};

}  // namespace gridlens::ui
