#pragma once

#include "gpu/steps/step_list.h"

// How values flow between a block's arrays, over its whole run. It decides where each array stands on the stage.
namespace gridlens::steps {

/// An array that the block uses, and that is drawn.
struct ArrayUse {
    std::uint32_t array = 0;
    std::vector<AccessIndex> accesses{};
    std::vector<std::int64_t> elements{};  ///< Those that are accessed, ascending.
    bool is_written = false;
    bool is_input = false;  ///< Some of its initial values are read.
    /// Values flow from lower layers to higher ones. An input stands just before the first array that needs it.
    int layer = 0;
    std::optional<std::size_t> group{};  ///< Indexes `FlowGraph::groups`.
};

/// One generation of an array's values: writes that do not depend on each other, with no barrier between them.
struct Row {
    std::uint32_t array = 0;
    Step step;  ///< Empty for the initial values.
    /// The elements that the row stands for. That is all of them, unless the array is a double buffer.
    std::int64_t first = INT64_MIN, end = INT64_MAX;
    StepLabel label{};
    std::vector<AccessIndex> writes{};

    [[nodiscard]] bool holds(Cell cell) const {
        return cell.array == array && cell.element >= first && cell.element < end;
    }
};

/// Arrays that are rewritten from themselves or from each other, as in a reduction or a scan.
struct RowGroup {
    std::vector<Row> rows;
};

/// Values go from one array to another.
struct ArrayLink {
    double count = 0;
    double from_element = 0, to_element = 0;  ///< On average.
};

struct FlowGraph {
    std::vector<ArrayUse> uses;  ///< In the order in which they first take part.
    std::map<std::pair<std::uint32_t, std::uint32_t>, ArrayLink> links;
    std::vector<RowGroup> groups;

    /// Null if that array is not drawn.
    [[nodiscard]] const ArrayUse* use_of(std::uint32_t array) const;
    /// Whether rows are the natural picture: the rewritten arrays are vectors, with a few generations.
    [[nodiscard]] bool suits_rows(const BlockRun& run) const;
};

FlowGraph find_flow(const BlockRun& run);

/// Calls `visit` with each input from which an arrow leads to the access. A read gets its value from its own cell, so
/// only its address can have one.
template <class Visit>
void for_each_arrow(const BlockRun& run, AccessIndex access, Visit visit) {
    for (const Input input : run.inputs_of(access))
        if (input.is_address || run.accesses[access].writes) visit(input);
}

}  // namespace gridlens::steps
