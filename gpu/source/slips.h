#pragma once

#include <string>
#include <vector>

// What comes along when code is copied from a web page, or typed with a Chinese input method.
namespace gridlens::source {

struct Slip {
    enum Kind { FullWidth, CurlyQuote, Dash, Invisible, LineNumber, Prose };
    Kind kind{};
    int line = 1, column = 1;  ///< The column counts characters.
    std::size_t offset = 0;
    std::string found, meant;
};

/// In order, and none inside a comment or a string. They are guesses, to be asked for once a text has failed to
/// compile.
std::vector<Slip> find_slips(const std::string& text);

/// Prose becomes a comment, so nothing is lost, and lines keep their numbers.
std::string without_slips(const std::string& text);

}  // namespace gridlens::source
