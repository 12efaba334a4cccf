#pragma once

#include <array>
#include <cstdint>

// What the stand-in runtime and gridlens agree on. Both include this file, and the stand-in is C++17.
//
// For each call that needs gridlens, the program sends a request over a socket (requests.h). gridlens answers with
// commands (commands.h), such as to hand over some of the program's memory, and the last of them ends the call. Bulk
// data does not go through the socket, but through a file in memory that both have open.
namespace gridlens::protocol {

using Word = std::uint64_t;
/// An address in the program's process or on its device. It is never a pointer within gridlens.
using Address = Word;

/// These are clear of the low numbers, which a program may close or reuse.
constexpr int socket_descriptor = 200, shared_file_descriptor = 201;

/// The part of the shared file that carries bulk data.
constexpr Word data_offset = 4096, data_bytes = Word{16} << 20;

/// Allocations lie between these, where a program that is not position-independent has nothing of its own.
constexpr Address lowest_address = 0x4200'0000'0000, highest_address = 0x7000'0000'0000;

constexpr bool is_cuda_address(Address address) { return address >= lowest_address && address < highest_address; }

/// `Host` is pageable memory, of which the runtime knows nothing. `Variable` is `__device__` or `__constant__`.
enum class MemoryType : std::uint32_t { Host, Device, Managed, Pinned, Registered, Variable };

enum class PageProtection : std::uint32_t { ReadWrite, ReadOnly, NoAccess };

/// Counts the program's fat binaries from zero, in the order in which it registers them.
using ModuleIndex = std::uint32_t;

// The numbers behind `cudaStream_t` and `cudaEvent_t`.
enum class StreamHandle : Word {};
enum class EventHandle : Word {};

/// Null and `cudaStreamLegacy` are the same stream. Each host thread's `cudaStreamPerThread` has a handle of its own.
constexpr StreamHandle legacy_stream{1}, first_per_thread_stream{Word{1} << 40};

/// Return addresses, the innermost first. Unused places are zero.
using CallStack = std::array<Address, 24>;

/// A program that a signal ends leaves this at the start of the shared file.
struct CrashReport {
    Address fault_address = 0;
    CallStack call_stack{};
};

}  // namespace gridlens::protocol
