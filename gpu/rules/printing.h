#pragma once

#include "gpu/rules/access.h"

// A kernel's `printf` and `assert` append a `PrintRecord` to the print buffer, with copies of the format, the arguments
// and any strings. The host formats the records after the launch (`gpu/trace/printed_text.h`).
namespace gridlens::rules {

/// One `%` conversion of a format, read a character at a time.
struct FormatConversion {
    enum Takes { Unfinished, Nothing, Star, Int32, Int64, Double, Text };
    bool is_long = false, has_one_l = false;

    GRIDLENS_RULE Takes read(char c) {
        for (const char* integer = "diouxXc"; *integer != 0; ++integer)
            if (c == *integer) return is_long ? Int64 : Int32;
        for (const char* real = "fFeEgGaA"; *real != 0; ++real)
            if (c == *real) return Double;
        if (c == 's') return Text;
        if (c == 'p') return Int64;
        if (c == '*') return Star;
        const bool lengthens = c == 'l' || c == 'z' || c == 'j' || c == 't';
        // On Windows a `long` has 4 bytes, and only `ll` means 8.
        is_long = is_long || (lengthens && (c != 'l' || has_one_l || sizeof(long) == 8));
        has_one_l = c == 'l';
        const bool is_flag = c == '-' || c == '+' || c == ' ' || c == '#' || c == '.' || c == 'h';
        return lengthens || is_flag || (c >= '0' && c <= '9') ? Unfinished : Nothing;
    }
};

/// Copies a call's text and arguments out of the kernel's memory. With `room` at zero, it only measures their size.
struct PrintWriter {
    const TraceSetup& setup;
    const ThreadState& thread;
    const StackFrame& frame;
    u8* out;
    u32 room;
    u32 size;
    u64 wild_text = 0;  ///< The address of the last string that lay in no region.

    /// Bytes out of bounds read as zero.
    [[nodiscard]] GRIDLENS_RULE u8 byte_at(u64 address) const {
        const ResolvedAddress place = locate(setup, thread, frame, address);
        return place.holds(1) ? atomic_load(place.region_data[place.offset]) : 0;
    }

    [[nodiscard]] GRIDLENS_RULE char character(u64 text, u32 index) const {
        return index < max_printed_text ? static_cast<char>(byte_at(text + index)) : '\0';
    }

    GRIDLENS_RULE void put(u8 byte) {
        if (size < room) out[size] = byte;
        ++size;
    }

    GRIDLENS_RULE void put_text(u64 text) {
        if (text == 0)
            for (const char* word = "(null)"; *word != 0; ++word) put(*word);
        else if (locate(setup, thread, frame, text).region == wild_region)
            wild_text = text;
        for (u32 index = 0; character(text, index) != 0; ++index) put(character(text, index));
        put(0);
    }

    GRIDLENS_RULE void put_argument(u64& address, FormatConversion::Takes takes) {
        const u64 bytes = takes == FormatConversion::Int32 || takes == FormatConversion::Star ? 4 : 8;
        address = (address + bytes - 1) & ~(bytes - 1);
        u64 value = 0;
        for (u32 byte = 0; byte < bytes; ++byte) value |= u64{byte_at(address++)} << 8 * byte;
        if (takes == FormatConversion::Text) return put_text(value);
        for (u32 byte = 0; byte < 8; ++byte) put(static_cast<u8>(value >> 8 * byte));
    }

    /// Returns how many arguments the format takes.
    GRIDLENS_RULE u32 put_call(PrintKind kind, u64 text, u64 arguments) {
        put_text(text);
        u32 count = 0;
        bool converting = false;
        FormatConversion conversion;
        for (u32 index = 0; kind == Printed && character(text, index) != 0; ++index) {
            if (!converting) {
                converting = character(text, index) == '%';
                conversion = {};
                continue;
            }
            const FormatConversion::Takes takes = conversion.read(character(text, index));
            converting = takes == FormatConversion::Unfinished || takes == FormatConversion::Star;
            if (takes == FormatConversion::Unfinished || takes == FormatConversion::Nothing) continue;
            put_argument(arguments, takes);
            ++count;
        }
        return count;
    }
};

GRIDLENS_RULE u32 write_print_record(const TraceSetup& setup, ThreadState& thread, const StackFrame& frame,
                                     PrintKind kind, u32 ticket, u64 text, u64 arguments, u32 site) {
    PrintWriter measure{setup, thread, frame, nullptr, 0, 0};
    const u32 count = measure.put_call(kind, text, arguments);
    if (measure.wild_text != 0)
        record_fault(setup, thread, wild_region, BadRead, static_cast<i64>(measure.wild_text), 1, site_in(frame, site));
    const u32 bytes = (static_cast<u32>(sizeof(PrintRecord)) + measure.size + 3) & ~3U;
    const u64 start = atomic_add(setup.tally->print_bytes, u64{bytes});
    if (start + bytes > max_print_bytes) return count;
    *reinterpret_cast<PrintRecord*>(setup.print_buffer + start) = {bytes, kind, thread.number, thread.barriers, ticket};
    PrintWriter{setup, thread, frame, setup.print_buffer + start + sizeof(PrintRecord), measure.size, 0}.put_call(
        kind, text, arguments);
    return count;
}

/// Returns the number of arguments, as the card's `printf` does.
GRIDLENS_RULE u32 print(const TraceSetup& setup, ThreadState& thread, const StackFrame& frame, u32 ticket, u64 format,
                        u64 arguments, u32 site) {
    mark_active(setup, thread);
    return write_print_record(setup, thread, frame, Printed, ticket, format, arguments, site);
}

/// A failed `assert`, or with a null `condition` a `trap`. The caller then ends the thread.
GRIDLENS_RULE void trap(const TraceSetup& setup, ThreadState& thread, const StackFrame& frame, u64 condition,
                        u32 site) {
    record_fault(setup, thread, wild_region, Trap, 0, 0, site_in(frame, site));
    if (condition != 0) write_print_record(setup, thread, frame, Assertion, 0, condition, 0, site);
}

}  // namespace gridlens::rules
