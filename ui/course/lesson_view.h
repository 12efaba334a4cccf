#pragma once

#include <QRectF>
#include <map>
#include <optional>
#include <string>

#include "gpu/model/launch.h"

namespace gridlens::course {

/// A place in the Steps view. What is left out is as when the view is first opened.
struct StepsPlace {
    std::optional<std::uint32_t> block{}, step{}, thread{};
    std::string grain{};
    std::optional<bool> rows{};
    /// The chosen cell, if `array` is not empty, and the moment whose value of it is followed.
    std::string array{};
    std::int64_t element = 0;
    std::optional<std::uint32_t> time{};
    QRectF window{0, 0, 1, 1};  ///< The part of the stage that is zoomed in on, in shares of the whole.

    bool operator==(const StepsPlace&) const = default;
};

/// All that is on the screen besides the scenario. The names are those of `docs/files.md`, and an unknown name means
/// the usual choice.
struct LessonView {
    std::string mode = "data", colouring = "block", page = "thread", highlight = "nothing";
    std::string panel = "source";  ///< The one that a presenter sees beside the canvas.
    /// Findings and times are kept out of sight, where they would distract or give an answer away, until the user
    /// changes something.
    bool hides_results = false;
    std::string buffer{}, variable{};
    bool reads = false, before = false, shows_picture = false, shows_differences = false, has_spotlight = false;
    std::optional<std::uint32_t> slice{};
    std::uint32_t shared_block = 0, barriers = 0;  ///< The barrier phase of a shared array.
    std::optional<std::int64_t> element{};
    std::optional<ThreadNumber> thread{};
    bool zooms = false;                 ///< To the selection.
    std::optional<QRectF> cells{};      ///< The part of the canvas that is zoomed in on.
    int first_line = 0, last_line = 0;  ///< The marked lines of the source.

    StepsPlace steps{};
    std::map<int, std::string> breakpoints{};

    std::string experiment{}, block_order{};
    int register_cap = 0, architecture = 0;
    bool is_pinned = false;
    std::uint32_t sms = 0;  ///< The model's SM count; zero shows the recorded schedule.
    std::optional<std::uint32_t> tick{}, request{};
    std::optional<Dim3> second_block{};

    std::string program_arguments{}, program_input{};

    bool operator==(const LessonView&) const = default;
};

}  // namespace gridlens::course
