#include "gpu/source/slips.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "gpu/source/expression.h"
#include "gpu/source/tokens.h"

namespace gridlens::source {
namespace {

using Text = std::string_view;
constexpr std::size_t none = Text::npos;

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
bool is_letter(char c) { return is_ascii(c) && std::isalpha(c) != 0; }
bool continues_character(char c) { return (static_cast<unsigned char>(c) & 0xc0) == 0x80; }

/// If the text starts with a character that only looks like code's, what it is and what was meant.
std::optional<Slip> look_alike(Text text) {
    struct Known {
        Text found, meant;
        Slip::Kind kind;
    };
    constexpr std::array<Known, 19> known{{{"“", "\"", Slip::CurlyQuote},
                                           {"”", "\"", Slip::CurlyQuote},
                                           {"‘", "'", Slip::CurlyQuote},
                                           {"’", "'", Slip::CurlyQuote},
                                           {"\u3000", " ", Slip::FullWidth},
                                           {"。", ".", Slip::FullWidth},
                                           {"、", ",", Slip::FullWidth},
                                           {"【", "[", Slip::FullWidth},
                                           {"】", "]", Slip::FullWidth},
                                           {"《", "<", Slip::FullWidth},
                                           {"》", ">", Slip::FullWidth},
                                           {"–", "-", Slip::Dash},
                                           {"—", "--", Slip::Dash},
                                           {"−", "-", Slip::Dash},
                                           {"\u00a0", " ", Slip::Invisible},
                                           {"\u2002", " ", Slip::Invisible},
                                           {"\u2003", " ", Slip::Invisible},
                                           {"\u200b", "", Slip::Invisible},
                                           {"\ufeff", "", Slip::Invisible}}};
    // A terminal's colours.
    if (const std::size_t end = text.starts_with("\033[") ? text.find('m') : none; end != none)
        return Slip{.kind = Slip::Invisible, .found = std::string(text.substr(0, end + 1)), .meant = {}};
    if (text.empty() || is_ascii(text[0])) return std::nullopt;
    for (const Known& each : known)
        if (text.starts_with(each.found))
            return Slip{.kind = each.kind, .found = std::string(each.found), .meant = std::string(each.meant)};
    // U+FF01 to U+FF5E are ASCII's own characters, in ASCII's order.
    if (text.size() < 3 || text.substr(0, 3) < "！" || text.substr(0, 3) > "～") return std::nullopt;
    const char plain = static_cast<char>(((text[1] & 1) << 6 | (text[2] & 0x3f)) + 0x20);
    return Slip{.kind = Slip::FullWidth, .found = std::string(text.substr(0, 3)), .meant = {plain}};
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
    // What starts as a statement is never made a comment, whatever follows it.
    const std::vector<Token> tokens = tokenize(rest);
    const Text opening = rest.substr(0, std::ranges::find_if_not(rest, is_ascii) - rest.begin());
    if (opening.find_first_of("=[") != none ||
        (tokens.size() > 1 && is_ascii(rest[0]) && tokens[1].is_any({"(", "<<<", "++", "--"})) ||
        rest.starts_with("return"))
        return false;
    // Names may be Chinese too, but then they stand in arithmetic or in a call.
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

/// How much of each line is its number, if the lines count up. Else zeros.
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

class Finder {
public:
    explicit Finder(Text text) : text_(text) {}

    std::vector<Slip> run() {
        std::vector<Text> lines;
        for (std::size_t start = 0; start < text_.size(); start += lines.back().size() + 1)
            lines.push_back(text_.substr(start, text_.find('\n', start) - start));
        const std::vector<std::size_t> numbers = number_lengths(lines);
        for (const Text line : lines) {
            line_ = line;
            const std::size_t start = numbers[number_++];
            if (start != 0)
                add({.kind = Slip::LineNumber, .found = std::string(line.substr(0, start)), .meant = {}}, 0);
            scan(start);
        }
        return std::move(slips_);
    }

private:
    void add(Slip slip, std::size_t at) {
        slip.line = number_;
        slip.column = 1 + static_cast<int>(at - std::ranges::count_if(line_.substr(0, at), continues_character));
        slip.offset = line_.data() - text_.data() + at;
        slips_.push_back(std::move(slip));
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
            const std::optional<Slip> odd = look_alike(rest);
            const std::string meant = odd ? odd->meant : std::string(1, rest[0]);
            const bool is_blank = meant.empty() || meant == " " || meant == "\t";
            if (!is_blank && may_start_prose && is_prose(rest))
                return add({.kind = Slip::Prose, .found = std::string(rest), .meant = "// " + std::string(rest)}, at);
            if (!is_blank) may_start_prose = meant == ";" || meant == "{" || meant == "}";
            if (odd) add(*odd, at);
            at += odd ? odd->found.size() : 1;
            if (meant == "\"" || meant == "'") at = skip_literal(at, meant[0], odd.has_value());
        }
    }

    /// A curly quote closes a literal that one has opened, or that no straight one closes.
    std::size_t skip_literal(std::size_t start, char quote, bool is_curly) {
        for (const bool takes_curly : {is_curly, true}) {
            for (std::size_t at = start; at < line_.size(); at += line_[at] == '\\' ? 2 : 1) {
                if (line_[at] == quote) return at + 1;
                const std::optional<Slip> odd = look_alike(line_.substr(at));
                if (!takes_curly || !odd || odd->meant != Text(&quote, 1)) continue;
                add(*odd, at);
                return at + odd->found.size();
            }
        }
        return start;
    }

    Text text_, line_;
    int number_ = 0;
    bool in_comment_ = false;
    std::vector<Slip> slips_;
};

}  // namespace

std::vector<Slip> find_slips(const std::string& text) { return Finder(text).run(); }

std::string without_slips(const std::string& text) {
    std::string mended;
    std::size_t copied = 0;
    for (const Slip& slip : find_slips(text)) {
        mended.append(text, copied, slip.offset - copied).append(slip.meant);
        copied = slip.offset + slip.found.size();
    }
    return mended.append(text, copied);
}

}  // namespace gridlens::source
