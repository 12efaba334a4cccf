#include "gpu/trace/printed_text.h"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstring>
#include <tuple>

#include "gpu/compile/ascii_names.h"
#include "gpu/platform/conventions.h"
#include "gpu/platform/text.h"
#include "gpu/rules/printing.h"

namespace gridlens {
namespace {

/// `assert` quotes its condition as the compiler was given it.
std::string as_written(const std::string& condition) {
    return platform::conventions().nvrtc_needs_ascii ? compile::with_names_restored(condition) : condition;
}

using rules::FormatConversion;

/// A conversion's text is cut here, so that `%999999999d` cannot fill the host's memory.
constexpr std::size_t max_conversion_length = rules::max_printed_text;

class Payload {
public:
    explicit Payload(std::string_view bytes) : rest_(bytes) {}

    std::string text() {
        std::string value(rest_.substr(0, rest_.find('\0')));
        rest_.remove_prefix(std::min(value.size() + 1, rest_.size()));
        return value;
    }

    std::uint64_t number() {
        std::uint64_t value = 0;
        const std::size_t size = std::min(sizeof value, rest_.size());
        std::memcpy(&value, rest_.data(), size);
        rest_.remove_prefix(size);
        return value;
    }

private:
    std::string_view rest_;
};

/// Whether the C library reads `body`, which lies between the `%` and the letter, as `FormatConversion` did.
bool is_well_formed(std::string_view body) {
    const auto skip = [&](std::string_view allowed, std::size_t most) {
        body.remove_prefix(std::min({body.find_first_not_of(allowed), body.size(), most}));
    };
    skip("-+ #0", body.size());
    skip("0123456789", 4);
    if (body.starts_with('.')) {
        body.remove_prefix(1);
        skip("0123456789", 4);
    }
    skip("h", 2);
    return body.empty();
}

template <class T>
std::string convert(const std::string& body, const std::string& ending, T value) {
    if (!is_well_formed(body)) return '%' + body + ending;
    std::array<char, max_conversion_length + 1> text{};
    // A program that sets no locale prints 1.5 with a point.
    int length = 0;
    platform::in_plain_locale(
        [&] { length = std::snprintf(text.data(), text.size(), ('%' + body + ending).c_str(), value); });
    return {text.data(), std::min<std::size_t>(std::max(length, 0), max_conversion_length)};
}

std::string convert_argument(std::string body, char letter, FormatConversion::Takes takes, Payload& payload) {
    // Drop the format's length modifiers, because the code below adds those that fit the stored argument.
    std::erase_if(
        body, [&](char c) { return std::strchr(takes == FormatConversion::Int32 ? "lzjt" : "lzjth", c) != nullptr; });
    const std::string ending(1, letter);
    switch (takes) {
    case FormatConversion::Text: return convert(body, ending, payload.text().c_str());
    case FormatConversion::Double: return convert(body, ending, std::bit_cast<double>(payload.number()));
    case FormatConversion::Int64:
        if (letter == 'p') return convert('#' + body, "llx", static_cast<long long>(payload.number()));
        if (letter != 'c') return convert(body, "ll" + ending, static_cast<long long>(payload.number()));
        [[fallthrough]];
    case FormatConversion::Int32: return convert(body, ending, static_cast<int>(payload.number()));
    default: return letter == '%' ? "%" : '%' + body + ending;
    }
}

std::string format_call(Payload payload) {
    const std::string format = payload.text();
    std::string text;
    for (std::size_t at = 0; at < format.size();) {
        if (format[at++] != '%') {
            text += format[at - 1];
            continue;
        }
        FormatConversion conversion;
        std::string body;
        while (at < format.size()) {
            const char c = format[at++];
            const FormatConversion::Takes takes = conversion.read(c);
            if (takes == FormatConversion::Unfinished) {
                body += c;
            } else if (takes == FormatConversion::Star) {
                body += std::to_string(static_cast<int>(payload.number()));
            } else {
                text += convert_argument(body, c, takes, payload);
                break;
            }
        }
    }
    return text;
}

}  // namespace

void read_printed_text(std::span<const std::byte> print_buffer, Trace& trace) {
    std::vector<std::pair<rules::PrintRecord, std::string_view>> calls;
    rules::PrintRecord record{};
    while (print_buffer.size() >= sizeof record) {
        std::memcpy(&record, print_buffer.data(), sizeof record);
        if (record.bytes < sizeof record || record.bytes > print_buffer.size()) break;
        const std::string_view payload(reinterpret_cast<const char*>(print_buffer.data()) + sizeof record,
                                       record.bytes - sizeof record);
        if (record.kind == rules::Printed)
            calls.emplace_back(record, payload);
        else if (trace.trapped && trace.trapped->thread == record.thread)
            trace.trapped->condition = as_written(std::string(Payload(payload).text()));
        print_buffer = print_buffer.subspan(record.bytes);
    }
    const auto block_threads = static_cast<std::uint32_t>(trace.launch.block.count());
    std::ranges::sort(calls, {}, [&](const auto& call) {
        const rules::PrintRecord& from = call.first;
        return std::tuple(from.thread / block_threads, from.barriers, from.thread % block_threads / warp_size,
                          from.ticket, from.thread);
    });
    for (const auto& [from, payload] : calls) trace.printed.push_back({from.thread, format_call(Payload(payload))});
}

}  // namespace gridlens
