#pragma once

#include <span>
#include <string>

#include "gpu/record/stand_in/protocol.h"

namespace gridlens::record {

using protocol::Word;

/// What serving a call needs of the program that made it.
class Peer {
public:
    Peer() = default;
    virtual ~Peer() = default;
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;

    // Rows lie `pitch` apart in the program, and side by side here. These are false for memory that it does not have.
    [[nodiscard]] virtual bool read(Word address, std::span<std::byte> into, Word rows, Word pitch) = 0;
    [[nodiscard]] virtual bool write(Word address, std::span<const std::byte> from, Word rows, Word pitch) = 0;
    [[nodiscard]] virtual bool map(Word address, Word bytes) = 0;
    virtual void unmap(Word address, Word bytes) = 0;
    virtual void protect(Word address, Word bytes, protocol::Protection protection) = 0;
    /// Through the program's own stream, so that it keeps its place among the host's lines.
    virtual void print(std::string_view text, bool is_error) = 0;

    [[nodiscard]] bool read_run(Word address, std::span<std::byte> into) { return read(address, into, 1, 0); }
    [[nodiscard]] bool write_run(Word address, std::span<const std::byte> from) { return write(address, from, 1, 0); }

    std::string read_text(Word address, Word length) {
        constexpr Word longest_name = 1 << 20;
        std::string text(std::min(length, longest_name), '\0');
        return read_run(address, std::as_writable_bytes(std::span(text))) ? text : std::string();
    }
};

}  // namespace gridlens::record
