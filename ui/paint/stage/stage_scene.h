#pragma once

#include <QColor>

#include "gpu/steps/flow_graph.h"
#include "gpu/steps/focus.h"

namespace gridlens::ui {

/// A block's run, with what is worked out from it only once.
struct Recording {
    Recording(steps::BlockRun recorded, const Scenario& launched);

    /// What a cell shows at that time: a short number or a letter. Empty if it is unset, or an output that has not been
    /// written yet.
    [[nodiscard]] QString text_at(steps::Cell cell, steps::Time time) const;
    /// Invalid unless the cell is a pixel that has a value.
    [[nodiscard]] QColor colour_at(steps::Cell cell, steps::Time time) const;

    struct Look {
        int characters = 1;    ///< Of its longest values.
        bool is_text = false;  ///< Its bytes are shown as letters.
        /// A sum that is shown for one thread only. It is shown for all if one result is made from several threads'.
        bool is_one_threads = false;
        std::int64_t row_length = 0;                   ///< In elements. Zero for a vector.
        std::vector<std::int64_t> columns{}, lines{};  ///< Those of a matrix that the block touches, ascending.
    };

    steps::BlockRun run;
    Scenario scenario;
    steps::FlowGraph flow;
    std::optional<steps::Focus> main_result;
    std::vector<Look> looks;  ///< By array.

private:
    [[nodiscard]] std::optional<Bytes> shown_value(steps::Cell cell, steps::Time time) const;
};

/// Everything that decides one picture of the stage.
struct StageScene {
    const Recording& recording;
    steps::Step step;
    steps::Grain grain{};
    const steps::Focus* focus = nullptr;
    bool is_focus_chosen = false;  ///< By the user. Otherwise it is the main result.
    std::uint32_t thread = 0;
    bool shows_rows = false;

    /// Whether the step is one line that loads or stores fragments. Their cells then show lanes in place of values.
    [[nodiscard]] bool shows_fragment_lanes() const;
};

/// The colours that the stage and its caption have in common.
struct StageColours {
    StageColours();
    [[nodiscard]] QColor of_lane(std::uint32_t lane) const;

    QColor cell, read, written, followed, followed_cell, other_arrows;
};

}  // namespace gridlens::ui
