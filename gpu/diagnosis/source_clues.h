#pragma once

#include <string>
#include <string_view>

// What the rules for causes need to know about the kernel's text. Lines are numbered from 1, and 0 means none.
namespace gridlens {

/// A text in which the `&&` or `||` of one line have been replaced by the other operator.
struct RejoinedGuard {
    std::string text;
    std::string replaced;  ///< Empty if the line has neither operator, or both.
};
RejoinedGuard with_other_joint(const std::string& text, int line);

/// The line of a `__threadfence` between the two lines, which count too.
int fence_between(const std::string& text, int first_line, int last_line);

/// The first line from `first_line` on that has `name +=`.
int line_that_advances(const std::string& text, std::string_view name, int first_line);

/// The last line up to `last_line` in the same function that has that name.
int line_with(const std::string& text, std::string_view name, int last_line);

/// The line that works out the index with which `line` accesses the buffer: that line itself, unless its subscript is
/// a variable, perhaps with an offset.
int line_with_index_of(const std::string& text, std::string_view buffer, int line);

/// Whether the `<=` at that offset ends a loop over a window, as in `for (j = i - 1; j <= i + 1; ++j)`.
bool ends_window(const std::string& text, std::size_t offset);

/// Whether the line uses `sizeof`, either itself or through a name that another line defines with it.
bool counts_bytes(const std::string& text, int line);

}  // namespace gridlens
