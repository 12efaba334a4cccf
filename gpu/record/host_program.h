#pragma once

#include <span>
#include <string>

#include "gpu/record/stand_in/requests.h"

namespace gridlens::record {

using protocol::Address;
using protocol::Word;

/// The user's program as the server sees it: memory that can be read, written and protected, and streams to print to.
/// It is abstract so that the server can be tested without a process.
class HostProgram {
public:
    HostProgram() = default;
    virtual ~HostProgram() = default;
    HostProgram(const HostProgram&) = delete;
    HostProgram& operator=(const HostProgram&) = delete;

    // Rows lie `pitch` apart in the program, and side by side here. These return false for memory that it lacks.
    [[nodiscard]] virtual bool read(Address address, std::span<std::byte> into, Word rows, Word pitch) = 0;
    [[nodiscard]] virtual bool write(Address address, std::span<const std::byte> from, Word rows, Word pitch) = 0;
    [[nodiscard]] virtual bool map(Address address, Word bytes) = 0;
    virtual void unmap(Address address, Word bytes) = 0;
    virtual void protect(Address address, Word bytes, protocol::PageProtection protection) = 0;
    /// Prints through the program's own stream, so that the text keeps its place among the host's lines.
    virtual void print(std::string_view text, bool is_error) = 0;

    [[nodiscard]] bool read_bytes(Address address, std::span<std::byte> into) { return read(address, into, 1, 0); }
    [[nodiscard]] bool write_bytes(Address address, std::span<const std::byte> from) {
        return write(address, from, 1, 0);
    }

    /// Returns an empty string if it cannot be read.
    std::string read_string(const protocol::HostString& string) {
        constexpr Word longest_name = 1 << 20;
        std::string text(std::min(string.length, longest_name), '\0');
        return read_bytes(string.address, std::as_writable_bytes(std::span(text))) ? text : std::string();
    }
};

}  // namespace gridlens::record
