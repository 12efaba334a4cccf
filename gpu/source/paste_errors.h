#pragma once

#include <string>
#include <vector>

// Finds the stray characters, line numbers and sentences that get into code when it is copied from a web page, or typed
// with a Chinese input method.
namespace gridlens::source {

struct PasteError {
    enum Kind { FullWidth, CurlyQuote, Dash, Invisible, LineNumber, Prose };
    Kind kind{};
    int line = 1, column = 1;  ///< The column counts characters.
    std::size_t offset = 0;
    std::string found, meant;
};

/// Returns the errors in the order of the text, and skips comments and the insides of strings. They are guesses, so
/// call this only once a text has failed to compile.
std::vector<PasteError> find_paste_errors(const std::string& text);

/// Corrects all that `find_paste_errors` finds. Prose becomes a comment, so nothing is lost, and lines keep their
/// numbers.
std::string without_paste_errors(const std::string& text);

}  // namespace gridlens::source
