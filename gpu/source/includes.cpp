#include "gpu/source/includes.h"

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "gpu/model/error.h"

namespace gridlens::source {
namespace {

/// A text as the preprocessor reads it, with continued lines joined, and where each character came from.
struct JoinedText {
    explicit JoinedText(const std::string& original) {
        for (std::size_t at = 0; at < original.size(); ++at) {
            const std::size_t next = original[at] == '\\' ? original.find_first_not_of(" \t\f\v\r", at + 1) : at;
            if (next != at && next < original.size() && original[next] == '\n') {
                at = next;
                continue;
            }
            text += original[at];
            offsets.push_back(at);
        }
        offsets.push_back(original.size());
    }

    [[nodiscard]] std::size_t after_spaces_and_comments(std::size_t at) const {
        for (;;) {
            while (at < text.size() && text[at] != '\n' && static_cast<unsigned char>(text[at]) <= ' ') ++at;
            if (text.compare(at, 2, "/*") != 0) return at;
            at = std::min(text.find("*/", at + 2), text.size() - 2) + 2;
        }
    }

    /// Whether a directive could start at `at`: only spaces separate it from the start of a line, the end of a comment
    /// or a byte order mark.
    [[nodiscard]] bool may_start_line(std::size_t at) const {
        while (at > 0 && text[at - 1] != '\n' && text[at - 1] != '\r' && (text[at - 1] & 0xff) <= ' ') --at;
        return at == 0 || text[at - 1] == '\n' || text[at - 1] == '\r' || (text[at - 1] & 0x80) != 0 ||
               (at > 1 && text.compare(at - 2, 2, "*/") == 0);
    }

    std::string text;
    std::vector<std::size_t> offsets;
};

std::optional<FileDirective> directive_at(const JoinedText& joined, std::size_t after_sign) {
    const std::string& text = joined.text;
    const auto end_of_word = [&](std::size_t at) {
        while (at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_')) ++at;
        return at;
    };
    const std::size_t keyword = joined.after_spaces_and_comments(after_sign);
    const std::size_t keyword_end = end_of_word(keyword);
    const std::string word = text.substr(keyword, keyword_end - keyword);
    FileDirective directive{joined.offsets[keyword], joined.offsets[keyword_end]};
    directive.is_line = word == "line" || (!word.empty() && std::isdigit(static_cast<unsigned char>(word[0])) != 0);
    if (!directive.is_line && word != "include" && word != "include_next" && word != "import" && word != "embed")
        return std::nullopt;
    std::size_t start = joined.after_spaces_and_comments(keyword_end);
    if (word == "line" && std::isdigit(static_cast<unsigned char>(text[start])) != 0)
        start = joined.after_spaces_and_comments(end_of_word(start));
    if (directive.is_line && (start == text.size() || text[start] == '\n')) return std::nullopt;
    directive.is_angled = text[start] == '<';
    if (text[start] != '"' && !directive.is_angled) return directive;
    const std::size_t end = text.find_first_of(directive.is_angled ? ">\n" : "\"\n", start + 1);
    if (end == std::string::npos || text[end] == '\n') return directive;
    directive.name = text.substr(start + 1, end - start - 1);
    directive.name_start = joined.offsets[start];
    directive.name_end = joined.offsets[end] + 1;
    return directive;
}

/// Chooses a path for each stored header. A header with a folder in its name gets a folder of its own, because the
/// compiler looks for a header's includes beside it first.
std::map<std::string, std::string> places_of_headers(const Source& source) {
    std::map<std::string, std::string> places;
    for (const auto& [name, text] : source.headers) {
        const std::string file = name.substr(name.find_last_of("/>\\") + 1);
        places[name] = file == name ? name : std::string(header_folder) + std::to_string(places.size()) + '/' + file;
    }
    return places;
}

std::string with_directives_rewritten(const std::string& text, const std::string& includer, const Source& source,
                                      const std::map<std::string, std::string>& places) {
    struct Edit {
        std::size_t end;
        std::string replacement;
    };
    std::map<std::size_t, Edit> edits;
    for (const FileDirective& directive : find_file_directives(text)) {
        const auto stored =
            directive.name && !directive.is_line ? stored_header(source, includer, *directive.name) : std::nullopt;
        if (stored)
            edits[directive.name_start] = {directive.name_end, '"' + places.at(*stored) + '"'};
        else if (!source.may_include_any_file && !(directive.name && stays_in_search_folders(*directive.name)))
            edits[directive.keyword] = {directive.keyword_end, directive.is_line
                                                                   ? "pragma "
                                                                   : "error " + std::string(outside_header_mark) + ' '};
    }
    std::string rewritten;
    std::size_t done = 0;
    for (const auto& [start, edit] : edits) {
        if (start < done) continue;
        rewritten += text.substr(done, start - done) + edit.replacement;
        for (done = start; done < edit.end; ++done)
            if (text[done] == '\n') rewritten += "\\\n";
    }
    return rewritten + text.substr(done);
}

}  // namespace

std::vector<FileDirective> find_file_directives(const std::string& text) {
    const JoinedText joined(text);
    std::vector<FileDirective> directives;
    for (std::size_t at = 0; (at = joined.text.find_first_of("#%", at)) != std::string::npos; ++at) {
        // `%:` is another spelling of `#`.
        const bool is_digraph = joined.text.compare(at, 2, "%:") == 0;
        if ((joined.text[at] != '#' && !is_digraph) || !joined.may_start_line(at)) continue;
        if (auto directive = directive_at(joined, at + (is_digraph ? 2 : 1)))
            directives.push_back(std::move(*directive));
    }
    return directives;
}

std::string qualified_header(const std::string& includer, const std::string& name) { return includer + '>' + name; }

std::optional<std::string> stored_header(const Source& source, const std::string& includer, const std::string& name) {
    for (const std::string& key : {qualified_header(includer, name), name})
        if (source.headers.contains(key)) return key;
    return std::nullopt;
}

bool stays_in_search_folders(const std::string& name) {
    const std::filesystem::path path(name);
    return !path.has_root_path() && std::find(path.begin(), path.end(), "..") == path.end() &&
           name.find('\\') == std::string::npos;
}

Source ready_to_compile(Source source) {
    for (const std::string& macro : source.macros)
        if (macro.find_first_of("\r\n") != std::string::npos) throw Error(ErrorKind::BrokenName, {macro});
    const std::map<std::string, std::string> places = places_of_headers(source);
    std::map<std::string, std::string> headers;
    for (const auto& [name, text] : source.headers)
        headers[places.at(name)] = with_directives_rewritten(text, name, source, places);
    source.text = with_directives_rewritten(source.text, {}, source, places);
    source.headers = std::move(headers);
    return source;
}

}  // namespace gridlens::source
