#pragma once

#include "gpu/record/stand_in/message.h"

// What gridlens has the program do while it serves a request. The program acknowledges each command but `EndCall` with
// a `CommandReply`.
namespace gridlens::protocol {

/// Rows that lie `pitch` apart in the program's memory, and side by side in the shared file.
struct HostRows {
    Address address = 0;
    Word row_bytes = 0, count = 0, pitch = 0;
};

/// Copies from the program's memory to the shared file.
struct ReadMemory {
    HostRows rows;
};

/// Copies from the shared file to the program's memory.
struct WriteMemory {
    HostRows rows;
};

/// Maps zeroed pages at exactly this address, for pinned or managed memory.
struct MapMemory {
    Address address = 0;
    Word bytes = 0;
};

struct UnmapMemory {
    Address address = 0;
    Word bytes = 0;
};

struct ProtectMemory {
    Address address = 0;
    Word bytes = 0;
    PageProtection protection{};
};

/// Prints the text that is in the shared file.
struct PrintText {
    Word bytes = 0;
    Flag to_standard_error{};
};

using ReplyPayload = Payload<32>;

struct EndCall {
    std::int32_t status = 0;        ///< The `cudaError_t` that the call returns.
    std::int32_t sticky_error = 0;  ///< What every call returns once a kernel has faulted.
    ReplyPayload reply{};           ///< The request's `Reply`.
};

using AnyCommand = Message<EndCall, ReadMemory, WriteMemory, MapMemory, UnmapMemory, ProtectMemory, PrintText>;

struct CommandReply {
    Flag succeeded{};
};

}  // namespace gridlens::protocol
