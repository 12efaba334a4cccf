#include "gpu/platform/text.h"

#include <algorithm>
#include <map>

#include "gpu/platform/windows/basics.h"

namespace gridlens::platform {
namespace {

// Windows has these numbers for the wide forms of Unicode, but its functions do not convert them.
constexpr UINT utf16_little = 1200, utf16_big = 1201, utf32_little = 12000, utf32_big = 12001;

UINT code_page_named(std::string name) {
    std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::toupper(c); });
    const std::map<std::string, UINT> known{{"UTF8", CP_UTF8},      {"UTF16", utf16_little}, {"UTF16LE", utf16_little},
                                            {"UTF16BE", utf16_big}, {"UTF32", utf32_little}, {"UTF32LE", utf32_little},
                                            {"UTF32BE", utf32_big}, {"GB18030", 54936},      {"GBK", 936},
                                            {"GB2312", 936},        {"BIG5", 950},           {"EUCJP", 20932},
                                            {"EUCKR", 949},         {"KOI8R", 20866},        {"LATIN1", 28591},
                                            {"ASCII", 20127}};
    if (known.contains(name)) return known.at(name);
    for (const auto& [start, first] : {std::pair<std::string_view, UINT>("CP", 0), {"WINDOWS", 0}, {"ISO8859", 28590}})
        if (const UINT page = name.starts_with(start) ? first + std::atoi(name.c_str() + start.size()) : 0;
            page != first && IsValidCodePage(page))
            return page;
    throw std::system_error(std::make_error_code(std::errc::invalid_argument));
}

std::size_t unit_bytes(UINT page) {
    return page == utf16_little || page == utf16_big ? 2 : page == utf32_little || page == utf32_big ? 4 : 1;
}

/// Where the byte of that weight lies in a unit.
std::size_t byte_place(UINT page, std::size_t weight) {
    return page == utf16_big || page == utf32_big ? unit_bytes(page) - 1 - weight : weight;
}

std::optional<std::wstring> decode_units(std::string_view bytes, UINT page) {
    const std::size_t size = unit_bytes(page);
    if (bytes.size() % size != 0) return std::nullopt;
    std::wstring text;
    for (std::size_t at = 0; at < bytes.size(); at += size) {
        char32_t code = 0;
        for (std::size_t weight = 0; weight < size; ++weight)
            code |= char32_t{static_cast<unsigned char>(bytes[at + byte_place(page, weight)])} << 8 * weight;
        if (code > 0x10FFFF) return std::nullopt;
        if (code > 0xFFFF) text += static_cast<wchar_t>(0xD7C0 + (code >> 10));
        text += static_cast<wchar_t>(code > 0xFFFF ? 0xDC00 | (code & 0x3FF) : code);
    }
    return text;
}

std::string encode_units(const std::wstring& text, UINT page) {
    const std::size_t size = unit_bytes(page);
    std::string bytes;
    for (std::size_t at = 0; at < text.size(); ++at) {
        char32_t code = text[at];
        if (size == 4 && IS_HIGH_SURROGATE(code)) code = (code - 0xD7C0) << 10 | (text[++at] & 0x3FF);
        for (std::size_t place = 0; place < size; ++place)
            bytes += static_cast<char>(code >> 8 * byte_place(page, place));
    }
    return bytes;
}

/// GBK is the part of GB18030 that has one or two bytes for a character, and stands in where that page is missing.
UINT installed(UINT page) { return page == 54936 && !IsValidCodePage(page) ? 936 : page; }

std::optional<std::wstring> decode(std::string_view bytes, UINT page) {
    if (unit_bytes(page) != 1) return decode_units(bytes, page);
    std::wstring text(bytes.size(), L'\0');
    text.resize(MultiByteToWideChar(installed(page), MB_ERR_INVALID_CHARS, bytes.data(), bytes.size(), text.data(),
                                    text.size()));
    return text.empty() ? std::nullopt : std::optional(text);
}

std::string encode(const std::wstring& text, UINT page) {
    if (unit_bytes(page) != 1) return encode_units(text, page);
    std::string bytes(4 * text.size(), '\0');
    bytes.resize(WideCharToMultiByte(installed(page), 0, text.data(), text.size(), bytes.data(), bytes.size(), nullptr,
                                     nullptr));
    return bytes;
}

}  // namespace

std::optional<std::string> convert_text(std::string_view bytes, const std::string& from, const std::string& to) {
    const UINT source = code_page_named(from);
    const UINT target = code_page_named(to);
    if (bytes.empty()) return "";
    const std::optional<std::wstring> text = decode(bytes, source);
    if (!text) return std::nullopt;
    // Windows puts a look-alike in place of a character that the target lacks, which only the way back shows.
    std::string converted = encode(*text, target);
    return decode(converted, target) == text ? std::optional(std::move(converted)) : std::nullopt;
}

// Qt sets no locale on Windows.
void in_plain_locale(const std::function<void()>& work) { work(); }

}  // namespace gridlens::platform
