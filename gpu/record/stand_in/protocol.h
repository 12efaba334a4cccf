#pragma once

#include <array>
#include <cstdint>

// What the stand-in runtime and gridlens say to each other. The program sends a request and then carries out orders,
// until the one that is its answer. Bulk data goes through a file in memory that both have open.
namespace gridlens::protocol {

using Word = std::uint64_t;

// Clear of the low numbers, which a program may close or reuse.
constexpr int socket_descriptor = 200, memory_descriptor = 201;

/// The comments list a request's values, and after the arrow the answer's. A text is its address and length.
enum class Call : std::uint32_t {
    NameKernel,       // host function, text
    NameVariable,     // host variable, text, bytes, is managed -> address
    FindVariable,     // host variable, is for a copy -> address, bytes
    Allocate,         // Memory, bytes of a row, rows, is pitched -> address, pitch
    Register,         // host address, bytes
    Free,             // Release, address, is queued in a stream
    Locate,           // address -> Memory, address for kernels
    Copy,             // Extent, to Place, from Place, cudaMemcpyKind, stream, is blocking
    Set,              // Extent, Place, value, stream, is blocking
    Launch,           // host function, grid, block, shared bytes, stream, address of the arguments' addresses
    Create,           // Handle, flags -> handle
    Destroy,          // Handle, handle
    Flags,            // stream -> flags
    RecordEvent,      // event, stream
    QueueAfterEvent,  // stream, event
    ElapsedTime,      // event, event -> nanoseconds
    Wait,             // Handle, handle
    Reset,            //
    Attribute,        // cudaDeviceAttr -> value
    DeviceName,       // address, room
    MemoryInfo,       // -> free bytes, all bytes
    KernelInfo,       // host function -> registers, shared bytes, local bytes, most threads
    Occupancy,        // host function, threads, shared bytes -> blocks
    Lacks,            // text
    Touch,            // address at which host code met a protected page -> whether it may try again
    ParameterBytes,   // host function, place -> bytes, or zero past the last
    SharedLimit,      // host function, whether to set it, bytes -> bytes of dynamic shared memory allowed
    StackLimit,       // bytes
};

enum class Memory : std::uint32_t { Host, Device, Managed, Pinned, Registered, Variable };
/// `cudaFree`, `cudaFreeHost`, `cudaHostUnregister`, and the host's own `free` or `delete`.
enum class Release : std::uint32_t { Device, Pinned, Registered, Heap };
enum class Handle : std::uint32_t { Device, Stream, Event };

enum class Protection : std::uint32_t { Open, ReadOnly, Closed };

/// Null and `cudaStreamLegacy` are the same stream. Each host thread's `cudaStreamPerThread` has a handle of its own.
constexpr Word legacy_stream = 1, first_per_thread_stream = Word{1} << 40;

struct Extent {
    Word row_bytes = 0, rows = 1, slices = 1;
};

struct Place {
    Word address = 0, pitch = 0, slice_pitch = 0;
    Word room = 0;  ///< To the end of its block of the host's heap, or zero where that is not known.
};

/// Return addresses, the innermost first.
using Callers = std::array<Word, 24>;

struct Request {
    Call call{};
    std::array<Word, 14> values{};
    Callers callers{};
};

/// Each but the answer is acknowledged with a word, which is zero if it could not be done.
enum class Task : std::uint32_t {
    Answer,   // as the call says
    Read,     // address, bytes of a row, rows, pitch
    Write,    // the same
    Map,      // address, bytes
    Unmap,    // the same
    Print,    // bytes, is for standard error
    Protect,  // address, bytes, Protection
};

struct Order {
    Task task{};
    std::int32_t status = 0;
    std::int32_t lasting_status = 0;  ///< What every call returns once a kernel has faulted.
    std::array<Word, 4> values{};
};

/// Left at the start of the shared file by a program that a signal ends.
struct LastWords {
    Word address = 0;
    Callers callers{};
};

constexpr Word data_offset = 4096, data_bytes = Word{16} << 20;

/// Allocations lie between these, where a program that is not position-independent has nothing of its own.
constexpr Word lowest_address = 0x4200'0000'0000, highest_address = 0x7000'0000'0000;

constexpr bool is_cuda_address(Word address) { return address >= lowest_address && address < highest_address; }

}  // namespace gridlens::protocol
