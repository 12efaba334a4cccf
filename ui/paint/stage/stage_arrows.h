#pragma once

#include "ui/paint/stage/stage_layout.h"

namespace gridlens::ui {

/// A cell of a layout.
struct StagePlace {
    std::size_t grid = 0, slot = 0;

    auto operator<=>(const StagePlace&) const = default;
};

/// Finds the cell that shows an access.
class PlaceFinder {
public:
    PlaceFinder(const StageScene& scene, const StageLayout& layout);

    /// A write is in its own row. A read is in the row that it reads.
    [[nodiscard]] std::optional<StagePlace> place_of(steps::AccessIndex access) const;
    /// Where the arrow from `input` to `access` starts.
    [[nodiscard]] std::optional<StagePlace> start_of(steps::AccessIndex input, steps::AccessIndex access) const;

private:
    [[nodiscard]] std::optional<StagePlace> find(steps::Cell cell, steps::Time time, bool is_being_written) const;

    const steps::BlockRun& run_;
    const StageLayout& layout_;
    std::vector<std::vector<std::size_t>> grids_by_array_;
};

/// One arrow, from a run of neighbouring cells to another.
struct StageArrow {
    enum Kind {
        Other,     ///< It does not belong to the focus.
        Followed,  ///< It belongs to the focus.
        Coming,    ///< It belongs to the focus, but has not happened yet.
    };
    Kind kind{};
    bool is_address = false;
    std::size_t from_grid = 0, to_grid = 0;
    std::vector<std::size_t> from_slots{}, to_slots{};  ///< Ascending.
};

/// The arrows of a scene, those of the focus last.
///
/// At the step that makes the focus, they show all that went into it. At an earlier step, they show what this step
/// contributes, back to the inputs. A step that has nothing to do with the focus shows its own arrows. Rows keep all of
/// their arrows, since those are the picture.
std::vector<StageArrow> find_arrows(const StageScene& scene, const StageLayout& layout, const PlaceFinder& places);

}  // namespace gridlens::ui
