#include "gpu/source/paste_errors.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "gpu/expression/evaluator.h"
#include "gpu/expression/tokens.h"

namespace gridlens::source {
namespace {

using Text = std::string_view;
constexpr std::size_t none = Text::npos;

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
bool is_letter(char c) { return is_ascii(c) && std::isalpha(c) != 0; }
bool continues_character(char c) { return (static_cast<unsigned char>(c) & 0xc0) == 0x80; }

/// If `text` starts with a character that only resembles one of C++'s, returns it with the character that was meant.
std::optional<PasteError> look_alike(Text text) {
    struct Known {
        Text found, meant;
        PasteError::Kind kind;
    };
    constexpr std::array<Known, 19> known{{{"“", "\"", PasteError::CurlyQuote},
                                           {"”", "\"", PasteError::CurlyQuote},
                                           {"‘", "'", PasteError::CurlyQuote},
                                           {"’", "'", PasteError::CurlyQuote},
                                           {"\u3000", " ", PasteError::FullWidth},
                                           {"。", ".", PasteError::FullWidth},
                                           {"、", ",", PasteError::FullWidth},
                                           {"【", "[", PasteError::FullWidth},
                                           {"】", "]", PasteError::FullWidth},
                                           {"《", "<", PasteError::FullWidth},
                                           {"》", ">", PasteError::FullWidth},
                                           {"–", "-", PasteError::Dash},
                                           {"—", "--", PasteError::Dash},
                                           {"−", "-", PasteError::Dash},
                                           {"\u00a0", " ", PasteError::Invisible},
                                           {"\u2002", " ", PasteError::Invisible},
                                           {"\u2003", " ", PasteError::Invisible},
                                           {"\u200b", "", PasteError::Invisible},
                                           {"\ufeff", "", PasteError::Invisible}}};
    // An escape sequence that sets a terminal's colour.
    if (const std::size_t end = text.starts_with("\033[") ? text.find('m') : none; end != none)
        return PasteError{.kind = PasteError::Invisible, .found = std::string(text.substr(0, end + 1)), .meant = {}};
    if (text.empty() || is_ascii(text[0])) return std::nullopt;
    for (const Known& each : known)
        if (text.starts_with(each.found))
            return PasteError{.kind = each.kind, .found = std::string(each.found), .meant = std::string(each.meant)};
    // U+FF01 to U+FF5E are the full-width forms of ASCII's characters, in the same order.
    if (text.size() < 3 || text.substr(0, 3) < "！" || text.substr(0, 3) > "～") return std::nullopt;
    const char plain = static_cast<char>(((text[1] & 1) << 6 | (text[2] & 0x3f)) + 0x20);
    return PasteError{.kind = PasteError::FullWidth, .found = std::string(text.substr(0, 3)), .meant = {plain}};
}

/// Whether the rest of a line, which starts where a statement could, is a sentence.
bool is_prose(Text rest) {
    rest = rest.substr(0, std::min(rest.find("//"), rest.find("/*")));
    rest = rest.substr(0, rest.find_last_not_of(" \t") + 1);
    const auto ends_in = [&](std::initializer_list<Text> ends) {
        return std::ranges::any_of(ends, [&](Text end) { return rest.ends_with(end); });
    };
    if (rest.empty() || (is_ascii(rest[0]) && std::isalnum(rest[0]) == 0 && rest[0] != '`') ||
        rest.find_first_of(";{}") != none || ends_in({"；", "\\", "｛", "｝"}))
        return false;
    if (rest.starts_with("```")) return true;
    // A line that starts like a statement is never treated as prose, whatever follows.
    const std::vector<Token> tokens = tokenize(rest);
    const Text opening = rest.substr(0, std::ranges::find_if_not(rest, is_ascii) - rest.begin());
    if (opening.find_first_of("=[") != none ||
        (tokens.size() > 1 && is_ascii(rest[0]) && tokens[1].is_any({"(", "<<<", "++", "--"})) ||
        rest.starts_with("return"))
        return false;
    // Identifiers may be Chinese too, but then the line also has an assignment or a call.
    const bool has_chinese = std::ranges::any_of(rest, [](unsigned char c) { return c >= 0xe4 && c <= 0xe9; });
    if (has_chinese && (ends_in({"。", "：", "！", "？", ":"}) || rest.find_first_of("=(),\"") == none)) return true;
    const bool ends_sentence = ends_in({".", ":", "!"});
    int run = 0;
    for (const Token& token : tokens) {
        const bool is_plain = token.kind == Token::Word && std::ranges::all_of(token.text, is_letter) &&
                              !is_type_word(token) &&
                              !token.is_any({"void", "static", "inline", "extern", "struct", "class", "enum",
                                             "typename", "template", "typedef", "using", "namespace", "public",
                                             "private", "case", "return", "else", "new", "operator"});
        run = is_plain ? run + 1 : 0;
        if (run >= (ends_sentence ? 2 : 4)) return true;
    }
    return false;
}

/// Returns the length of the line number at the start of each line, or all zeros if the lines are not numbered.
std::vector<std::size_t> number_lengths(const std::vector<Text>& lines) {
    std::vector<std::size_t> lengths(lines.size());
    std::size_t filled = 0;
    std::size_t counting = 0;
    int last = -2;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const Text line = lines[index];
        const std::size_t start = line.find_first_not_of(" \t");
        if (start == none) continue;
        ++filled;
        int number = 0;
        std::size_t end = std::from_chars(line.data() + start, line.data() + line.size(), number).ptr - line.data();
        if (end == start || line.substr(end).starts_with(',')) continue;
        counting += number > last && number <= last + 3 ? 1 : 0;
        last = number;
        for (const Text mark : {" |", ".", ":", "|", " "}) end += line.substr(end).starts_with(mark) ? mark.size() : 0;
        lengths[index] = end;
    }
    // A table of numbers counts up too, but not on most of a file's lines.
    return counting >= 2 && 2 * (counting + 1) > filled ? lengths : std::vector<std::size_t>(lines.size());
}

class PasteErrorFinder {
public:
    explicit PasteErrorFinder(Text text) : text_(text) {}

    std::vector<PasteError> run() {
        std::vector<Text> lines;
        for (std::size_t start = 0; start < text_.size(); start += lines.back().size() + 1)
            lines.push_back(text_.substr(start, text_.find('\n', start) - start));
        const std::vector<std::size_t> numbers = number_lengths(lines);
        for (const Text line : lines) {
            line_ = line;
            const std::size_t start = numbers[number_++];
            if (start != 0)
                add({.kind = PasteError::LineNumber, .found = std::string(line.substr(0, start)), .meant = {}}, 0);
            scan(start);
        }
        return std::move(paste_errors_);
    }

private:
    void add(PasteError paste_error, std::size_t at) {
        paste_error.line = number_;
        paste_error.column = 1 + static_cast<int>(at - std::ranges::count_if(line_.substr(0, at), continues_character));
        paste_error.offset = line_.data() - text_.data() + at;
        paste_errors_.push_back(std::move(paste_error));
    }

    void scan(std::size_t at) {
        bool may_start_prose = true;
        while (at < line_.size()) {
            const Text rest = line_.substr(at);
            if (in_comment_ || rest.starts_with("/*")) {
                const std::size_t end = rest.find("*/", in_comment_ ? 0 : 2);
                in_comment_ = end == none;
                at += in_comment_ ? rest.size() : end + 2;
                continue;
            }
            if (rest.starts_with("//")) return;
            const std::optional<PasteError> suspect = look_alike(rest);
            const std::string meant = suspect ? suspect->meant : std::string(1, rest[0]);
            const bool is_blank = meant.empty() || meant == " " || meant == "\t";
            if (!is_blank && may_start_prose && is_prose(rest))
                return add({.kind = PasteError::Prose, .found = std::string(rest), .meant = "// " + std::string(rest)},
                           at);
            if (!is_blank) may_start_prose = meant == ";" || meant == "{" || meant == "}";
            if (suspect) add(*suspect, at);
            at += suspect ? suspect->found.size() : 1;
            if (meant == "\"" || meant == "'") at = skip_literal(at, meant[0], suspect.has_value());
        }
    }

    /// Returns the position after a literal's closing quote. A curly quote closes the literal if a curly quote opened
    /// it, or if no straight quote follows.
    std::size_t skip_literal(std::size_t start, char quote, bool is_curly) {
        for (const bool takes_curly : {is_curly, true}) {
            for (std::size_t at = start; at < line_.size(); at += line_[at] == '\\' ? 2 : 1) {
                if (line_[at] == quote) return at + 1;
                const std::optional<PasteError> suspect = look_alike(line_.substr(at));
                if (!takes_curly || !suspect || suspect->meant != Text(&quote, 1)) continue;
                add(*suspect, at);
                return at + suspect->found.size();
            }
        }
        return start;
    }

    Text text_, line_;
    int number_ = 0;
    bool in_comment_ = false;
    std::vector<PasteError> paste_errors_;
};

}  // namespace

std::vector<PasteError> find_paste_errors(const std::string& text) { return PasteErrorFinder(text).run(); }

std::string without_paste_errors(const std::string& text) {
    std::string corrected;
    std::size_t copied = 0;
    for (const PasteError& paste_error : find_paste_errors(text)) {
        corrected.append(text, copied, paste_error.offset - copied).append(paste_error.meant);
        copied = paste_error.offset + paste_error.found.size();
    }
    return corrected.append(text, copied);
}

}  // namespace gridlens::source
