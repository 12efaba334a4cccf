#pragma once

#include "gpu/lower/library/texture_table.h"
#include "gpu/record/stand_in/message.h"

// What the program asks of gridlens. Most requests are named after the runtime call that sends them. Each has a `Reply`
// and `traits`, and is listed in `AnyRequest`; gridlens does not compile unless it has a `handle` function for each.
// Every call also returns a `cudaError_t`, and one that fails leaves its reply as it is initialised here.
namespace gridlens::protocol {

/// How gridlens treats a request, apart from handling it.
enum RequestTraits : unsigned {
    Ordinary = 0,
    /// It can be listed or blamed for a finding. The others are spared the time that it takes to find a line.
    NeedsSourceLine = 1,
    /// It is still served once a kernel has faulted. The others then return the sticky error.
    WorksAfterFault = 2,
    /// It queues work, waits for work or frees memory, which changes the host pages that have to be guarded.
    ChangesPendingWork = 4,
};

struct NoReply {};

/// Characters in the program's memory, which gridlens reads from there.
struct HostString {
    Address address = 0;
    Word length = 0;
};

// Memory.

/// `host_variable` is the placeholder that host code names in calls such as `cudaMemcpyToSymbol`.
struct RegisterVariable {
    Address host_variable = 0;
    HostString mangled_name{};
    Word bytes = 0;
    Flag is_managed{};
    ModuleIndex module = 0;

    struct Reply {
        Address address = 0;
    };
    static constexpr unsigned traits = Ordinary;
};

struct GetSymbol {
    Address host_variable = 0;
    Flag is_for_copy{};  ///< Only then is an unknown symbol reported as a finding.

    struct Reply {
        Address address = 0;
        Word bytes = 0;
    };
    static constexpr unsigned traits = NeedsSourceLine;
};

struct Malloc {
    MemoryType type{};
    Word row_bytes = 0, rows = 1;
    Flag is_pitched{};

    struct Reply {
        Address address = 0;
        Word pitch = 0;
    };
    static constexpr unsigned traits = NeedsSourceLine;
};

struct HostRegister {
    Address address = 0;
    Word bytes = 0;

    using Reply = NoReply;
    static constexpr unsigned traits = NeedsSourceLine;
};

/// `HostHeap` is the host's own `free` or `delete`, which sends a request only if it is given CUDA's memory.
enum class FreeFunction : std::uint32_t { CudaFree, CudaFreeHost, CudaHostUnregister, HostHeap };

struct Free {
    FreeFunction function{};
    Address address = 0;
    Flag is_async{};
    StreamHandle stream{};  ///< Only if `is_async`.

    using Reply = NoReply;
    static constexpr unsigned traits = NeedsSourceLine | ChangesPendingWork;
};

struct PointerGetAttributes {
    Address address = 0;

    struct Reply {
        MemoryType type = MemoryType::Host;
        Address device_address = 0;
    };
    static constexpr unsigned traits = Ordinary;
};

// Copies.

/// As `cudaExtent`. A linear copy has one row.
struct CopyExtent {
    Word row_bytes = 0, rows = 1, slices = 1;
};

/// The source or the destination of a copy.
struct PitchedPointer {
    Address address = 0;
    Word pitch = 0, slice_pitch = 0;
    Word heap_bytes_left = 0;  ///< To the end of its block of the host's heap, or zero if it is in no known block.
};

struct Memcpy {
    CopyExtent extent{};
    PitchedPointer to{}, from{};
    std::uint32_t kind = 0;  ///< A `cudaMemcpyKind`.
    StreamHandle stream{};
    Flag is_async{};

    using Reply = NoReply;
    static constexpr unsigned traits = NeedsSourceLine | ChangesPendingWork;
};

struct Memset {
    CopyExtent extent{};
    PitchedPointer to{};
    std::int32_t value = 0;
    StreamHandle stream{};
    Flag is_async{};

    using Reply = NoReply;
    static constexpr unsigned traits = NeedsSourceLine | ChangesPendingWork;
};

// Kernels. The program names a kernel by `host_function`, the address of the stub that nvcc writes for it.

struct LaunchDimensions {
    std::uint32_t x = 1, y = 1, z = 1;
};

struct RegisterKernel {
    Address host_function = 0;
    HostString mangled_name{};
    ModuleIndex module = 0;

    using Reply = NoReply;
    static constexpr unsigned traits = Ordinary;
};

struct LaunchKernel {
    Address host_function = 0;
    LaunchDimensions grid{}, block{};
    Word dynamic_shared_bytes = 0;
    StreamHandle stream{};
    Address arguments = 0;  ///< Of an array that has the address of each argument.
    Flag is_cooperative{};

    using Reply = NoReply;
    static constexpr unsigned traits = NeedsSourceLine | ChangesPendingWork;
};

struct GetParameterSize {
    Address host_function = 0;
    Word index = 0;

    struct Reply {
        Word bytes = 0;  ///< Zero past the last parameter.
    };
    static constexpr unsigned traits = WorksAfterFault;
};

struct FuncGetAttributes {
    Address host_function = 0;

    struct Reply {
        std::uint32_t registers = 0, static_shared_bytes = 0, local_bytes = 0, max_block_threads = 0;
    };
    static constexpr unsigned traits = WorksAfterFault;
};

struct GetDynamicSharedLimit {
    Address host_function = 0;

    struct Reply {
        std::uint32_t bytes = 0;
    };
    static constexpr unsigned traits = WorksAfterFault;
};

struct SetDynamicSharedLimit {
    Address host_function = 0;
    std::int32_t bytes = 0;

    using Reply = NoReply;
    static constexpr unsigned traits = WorksAfterFault;
};

struct OccupancyMaxActiveBlocks {
    Address host_function = 0;
    std::int32_t block_threads = 0;
    Word dynamic_shared_bytes = 0;

    struct Reply {
        std::uint32_t blocks = 0;
    };
    static constexpr unsigned traits = WorksAfterFault;
};

struct SetStackLimit {
    Word bytes = 0;

    using Reply = NoReply;
    static constexpr unsigned traits = WorksAfterFault;
};

struct SetHeapLimit {
    Word bytes = 0;
    using Reply = NoReply;
    static constexpr unsigned traits = WorksAfterFault;
};

// Textures and surfaces. A CUDA array is an ordinary allocation, whose shape only the stand-in knows.

struct CreateTexture {
    Address texels = 0;
    rules::TextureDescription description{};
    struct Reply {
        Word handle = 0;
    };
    static constexpr unsigned traits = Ordinary;
};

struct DestroyTexture {
    Word handle = 0;
    using Reply = NoReply;
    static constexpr unsigned traits = Ordinary;
};

// Libraries. The stand-in computes their results itself, between these two requests.

/// A vector or matrix in device memory that a library call uses, and where the stand-in wants its rows, side by side.
struct LibraryOperand {
    HostString name{};
    CopyExtent extent{};
    PitchedPointer memory{};
    Address host_copy = 0;
    Flag is_read{}, is_written{};
};

struct LibraryCall {
    HostString function{};
    StreamHandle stream{};
    Address operands = 0;  ///< Of an array of `LibraryOperand`.
    Word operand_count = 0;
};

/// Checks all operands, and fetches those that are read.
struct BeginLibraryCall {
    LibraryCall call{};
    Flag draws_other_numbers{};  ///< Whether the call makes random numbers that differ from NVIDIA's.

    struct Reply {
        Flag may_compute{};
    };
    static constexpr unsigned traits = NeedsSourceLine | ChangesPendingWork;
};

/// Stores the operands that are written.
struct EndLibraryCall {
    LibraryCall call{};

    using Reply = NoReply;
    static constexpr unsigned traits = NeedsSourceLine | ChangesPendingWork;
};

// Streams and events.

struct StreamCreate {
    std::uint32_t flags = 0;

    struct Reply {
        StreamHandle stream{};
    };
    static constexpr unsigned traits = Ordinary;
};

struct StreamDestroy {
    StreamHandle stream{};

    using Reply = NoReply;
    static constexpr unsigned traits = Ordinary;
};

struct StreamGetFlags {
    StreamHandle stream{};

    struct Reply {
        std::uint32_t flags = 0;
    };
    static constexpr unsigned traits = Ordinary;
};

struct StreamWaitEvent {
    StreamHandle stream{};
    EventHandle event{};

    using Reply = NoReply;
    static constexpr unsigned traits = Ordinary;
};

struct StreamSynchronize {
    StreamHandle stream{};

    using Reply = NoReply;
    static constexpr unsigned traits = NeedsSourceLine | ChangesPendingWork;
};

struct EventCreate {
    std::uint32_t flags = 0;

    struct Reply {
        EventHandle event{};
    };
    static constexpr unsigned traits = Ordinary;
};

struct EventDestroy {
    EventHandle event{};

    using Reply = NoReply;
    static constexpr unsigned traits = Ordinary;
};

struct EventRecord {
    EventHandle event{};
    StreamHandle stream{};

    using Reply = NoReply;
    static constexpr unsigned traits = Ordinary;
};

struct EventSynchronize {
    EventHandle event{};

    using Reply = NoReply;
    static constexpr unsigned traits = NeedsSourceLine | ChangesPendingWork;
};

struct EventElapsedTime {
    EventHandle start{}, end{};

    struct Reply {
        std::int64_t nanoseconds = 0;
    };
    static constexpr unsigned traits = Ordinary;
};

// The device.

struct DeviceSynchronize {
    using Reply = NoReply;
    static constexpr unsigned traits = NeedsSourceLine | ChangesPendingWork;
};

struct DeviceReset {
    using Reply = NoReply;
    static constexpr unsigned traits = NeedsSourceLine | WorksAfterFault | ChangesPendingWork;
};

struct DeviceGetAttribute {
    std::int32_t attribute = 0;  ///< A `cudaDeviceAttr`.

    struct Reply {
        std::int32_t value = 0;
    };
    static constexpr unsigned traits = WorksAfterFault;
};

/// gridlens writes the name into the buffer. It writes no terminator, and leaves the last byte alone.
struct DeviceGetName {
    Address buffer = 0;
    Word buffer_bytes = 0;

    using Reply = NoReply;
    static constexpr unsigned traits = WorksAfterFault;
};

struct MemGetInfo {
    struct Reply {
        Word free_bytes = 0, total_bytes = 0;
    };
    static constexpr unsigned traits = Ordinary;
};

// Things that happen to the program.

/// The program has reached a function or feature that the stand-in does not have. This ends the recording.
struct UnsupportedCall {
    HostString name{};

    using Reply = NoReply;
    static constexpr unsigned traits = NeedsSourceLine | WorksAfterFault;
};

/// Host code has accessed a protected page.
struct HostPageFault {
    Address address = 0;

    struct Reply {
        Flag may_retry{};
    };
    static constexpr unsigned traits = NeedsSourceLine | WorksAfterFault;
};

/// New requests go at the end, because the sample inputs of the fuzzer hold these tags.
using AnyRequest = Message<RegisterVariable, GetSymbol, Malloc, HostRegister, Free, PointerGetAttributes, Memcpy,
                           Memset, RegisterKernel, LaunchKernel, GetParameterSize, FuncGetAttributes,
                           GetDynamicSharedLimit, SetDynamicSharedLimit, OccupancyMaxActiveBlocks, SetStackLimit,
                           StreamCreate, StreamDestroy, StreamGetFlags, StreamWaitEvent, StreamSynchronize, EventCreate,
                           EventDestroy, EventRecord, EventSynchronize, EventElapsedTime, DeviceSynchronize,
                           DeviceReset, DeviceGetAttribute, DeviceGetName, MemGetInfo, UnsupportedCall, HostPageFault,
                           BeginLibraryCall, EndLibraryCall, SetHeapLimit, CreateTexture, DestroyTexture>;

/// What goes over the socket for each request.
struct RequestPacket {
    AnyRequest request{};
    CallStack call_stack{};
};

}  // namespace gridlens::protocol
