#include "gpu/compile/ascii_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "gpu/compile/source_layout.h"
#include "gpu/ptx/printer.h"
#include "gpu/source/includes.h"

namespace gridlens::compile {
namespace {

constexpr unsigned first_byte_beyond_ascii = 0x80;

std::string spelled_byte(unsigned byte) { return fmt::format("~x{:02X}", byte); }

std::string spelled_name(std::string_view name) {
    std::string spelled;
    for (const char each : name) {
        const auto byte = static_cast<unsigned char>(each);
        spelled += byte < first_byte_beyond_ascii ? std::string(1, each) : spelled_byte(byte);
    }
    return spelled;
}

/// In a code page such as 936, the last byte of `"好"` starts a character, which would take in the quote. Escapes mean
/// the same in a string and do no harm in a comment. Only a raw string cannot have them.
std::string with_escapes(std::string_view text) {
    std::string escaped;
    for (std::size_t raw = 0; (raw = text.find("R\"(")) != std::string_view::npos;) {
        const std::size_t end = text.find(")\"", raw);
        if (end == std::string_view::npos) break;
        escaped.append(ptx::in_ascii(text.substr(0, raw))).append(text.substr(raw, end - raw));
        text.remove_prefix(end);
    }
    return escaped + ptx::in_ascii(text);
}

std::string spelled_text(std::string text) {
    std::vector<source::FileDirective> directives = source::find_file_directives(text);
    // From the end, so that the earlier offsets stay right.
    std::ranges::reverse(directives);
    for (const source::FileDirective& directive : directives) {
        if (!directive.name || directive.is_line) continue;
        const std::size_t length = directive.name_end - directive.name_start;
        text.replace(directive.name_start, length, spelled_name(text.substr(directive.name_start, length)));
    }
    return with_escapes(text);
}

}  // namespace

bool spell_names_in_ascii(Source& source) {
    Source spelled = source;
    spelled.name = spelled_name(source.name);
    spelled.text = spelled_text(source.text);
    spelled.headers.clear();
    for (const auto& [name, text] : source.headers) spelled.headers[spelled_name(name)] = spelled_text(text);
    const bool has_changed = spelled != source;
    source = std::move(spelled);
    return has_changed;
}

std::string spell_folders_in_ascii(std::vector<std::string>& options) {
    const std::string start = "--include-path=";
    std::filesystem::path base;
    for (const std::string& option : options)
        if (option.starts_with(start) && spelled_name(option) != option &&
            std::filesystem::is_directory(option.substr(start.size())))
            base = std::filesystem::absolute(option.substr(start.size())).lexically_normal();
    if (base.empty()) return {};
    // NVRTC places the user's texts in the working folder, where they must not pass for the toolkit's own.
    while (base.has_relative_path() && spelled_name(base.filename().string()) == base.filename().string())
        base = base.parent_path();
    for (std::string& option : options) {
        if (!option.starts_with(start)) continue;
        const std::filesystem::path folder = std::filesystem::absolute(option.substr(start.size())).lexically_normal();
        const bool is_ascii = spelled_name(folder.string()) == folder.string();
        option = start + (is_ascii ? folder : folder.lexically_proximate(base)).generic_string();
    }
    return base.string();
}

std::string with_names_restored(std::string text) {
    for (unsigned byte = first_byte_beyond_ascii; byte <= 0xFF; ++byte) {
        const std::string original(1, static_cast<char>(byte));
        replace_all(text, spelled_byte(byte), original);
        replace_all(text, ptx::in_ascii(original), original);
    }
    return text;
}

}  // namespace gridlens::compile
