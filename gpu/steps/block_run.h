#pragma once

#include <span>

#include "gpu/emulator/observer.h"
#include "gpu/replay/execution_log.h"

// All that one block did, kept so that any moment of it can be shown at once. The Steps view, its debugger and
// `check --steps` are queries on it.
//
// The block runs by itself, in the `-G` build and in lockstep (`emulator::Lockstep`). So its run is one sequence of
// *lines*, each a stretch of one source line that some threads went through together. A *time* is the number of lines
// that have run. Nothing is stored by time: a cell's value at any time is found among the writes to that cell.
//
// Variables are kept as arrays with a cell for each thread, and assignments as writes. The same queries then serve
// buffers, shared arrays and registers.
namespace gridlens::steps {

using Time = std::uint32_t;
using AccessIndex = std::uint32_t;

struct Array {
    enum Kind : std::uint8_t { Buffer, Global, Constant, Shared, Local, Variable };
    /// Most variables only pass a value on, and arrows go straight through them. The other two kinds are drawn.
    enum Role : std::uint8_t { Passing, Accumulator, Shuffled };

    std::string name;
    Kind kind{};
    DataType type;
    Dim3 shape;            ///< For a local array, that of one thread's. The threads' arrays follow each other.
    StoragePtr initial{};  ///< Null if it starts unset.

    // These are for variables and local arrays.
    const KernelFunction* function = nullptr;
    std::uint32_t depth = 0;
    std::size_t begin = 0, end = 0;  ///< The instructions over which it is in scope.
    bool is_parameter = false;
    bool is_counter = false;  ///< It changes in a loop, and decides when that ends.
    Role role = Passing;
    std::optional<std::int64_t> frame_offset{};  ///< Of a variable that lies in local memory.

    std::int64_t matrix_row_length = 0;  ///< In elements, if a matrix instruction has accessed it by rows.

    [[nodiscard]] bool is_memory() const { return kind <= Shared; }
    [[nodiscard]] bool is_drawn() const { return is_memory() || role != Passing; }
};

struct Cell {
    std::uint32_t array = 0;
    std::int64_t element = 0;

    auto operator<=>(const Cell&) const = default;
};

/// One thread's read or write of a cell, or of a part of it.
struct Access {
    static constexpr std::uint32_t no_lane = 0xff;

    Cell cell{};
    std::uint64_t bits = 0;
    replay::Node node = replay::no_node;
    std::uint32_t line = 0;         ///< Indexes `BlockRun::lines`.
    std::uint32_t offset : 24 = 0;  ///< In bytes, within the element.
    /// For a matrix instruction, the lane whose fragment holds the element. Another lane may make the access.
    std::uint32_t fragment_lane : 8 = no_lane;
    std::uint16_t thread = 0;  ///< Within the block.
    std::uint8_t bytes = 0;
    bool writes : 1 = false;
    bool is_atomic : 1 = false;   ///< An atomic is a read and then a write.
    bool is_skipped : 1 = false;  ///< It was out of bounds or misaligned.
    bool is_tainted : 1 = false;  ///< Its value was made from an unset one, and means nothing.
    bool is_unset : 1 = false;    ///< It gave a variable no value, or read shared memory that nothing had written.
};

/// An earlier access that went directly into a later one.
struct Input {
    AccessIndex access : 31;
    bool is_address : 1;  ///< It chose the cell, not the value.
};

struct Line {
    static constexpr std::uint32_t none = ~0U;

    std::uint32_t site = 0;
    const KernelFunction* function = nullptr;
    std::uint32_t depth = 0;
    std::uint32_t at = 0;         ///< Its last instruction, which decides the variables in scope.
    std::uint32_t caller = none;  ///< The line that called its function.
    std::uint32_t barriers = 0;   ///< How many the block has passed.
    /// The outermost loop around it that has no barrier. Equal numbers mean the same loop.
    std::uint32_t loop = none;
    bool starts_turn = false;  ///< Of that loop.
    bool is_barrier = false;
    AccessIndex first_access = 0;
};

/// What an arithmetic event of the log was made from, so that it can be written out with its numbers.
struct Operation {
    const ptx::Instruction* instruction = nullptr;
    /// The toolkit's function that it is part of, or null in the user's own code.
    const KernelFunction* library = nullptr;
    std::uint32_t first_value = 0;  ///< In `BlockRun::operand_values`: for each lane in turn, each input.
};

struct BlockRun {
    enum Ending {
        Complete,
        TooLong,  ///< Only the start was recorded.
        Stopped,  ///< By a trap, a deadlock or the step budget.
    };

    Launch launch;
    std::uint32_t block = 0;
    Ending ending = Complete;
    std::vector<Array> arrays;
    std::vector<Line> lines;
    std::vector<emulator::Mask> lanes;  ///< For each line, a mask for each warp.
    std::vector<Access> accesses;       ///< In the order of execution.
    std::vector<AccessIndex> writes;    ///< By cell, and then in order.
    std::vector<Input> inputs;
    std::vector<std::uint32_t> first_inputs;  ///< By access, and one more.

    replay::ExecutionLog log;
    std::map<std::uint32_t, Operation> operations;  ///< By event.
    std::vector<std::uint64_t> operand_values;
    /// The reads, and the assignments to drawn variables, by their node and then in order.
    std::vector<std::pair<replay::Node, AccessIndex>> holders;

    [[nodiscard]] Time end() const { return static_cast<Time>(lines.size()); }
    [[nodiscard]] std::uint32_t threads() const { return static_cast<std::uint32_t>(launch.block.count()); }
    [[nodiscard]] const SourceLine& where(std::uint32_t line) const { return log.kernel->sites[lines[line].site]; }
    [[nodiscard]] bool runs(std::uint32_t line, std::uint32_t thread) const;
    [[nodiscard]] const Array& array_of(AccessIndex access) const { return arrays[accesses[access].cell.array]; }
    [[nodiscard]] std::optional<std::uint32_t> find_array(std::string_view name) const;
    /// How many accesses have been made by then.
    [[nodiscard]] AccessIndex accesses_before(Time time) const;
    [[nodiscard]] std::span<const Input> inputs_of(AccessIndex access) const;
    /// Those among the first `count` accesses.
    [[nodiscard]] std::span<const AccessIndex> writes_to(Cell cell, AccessIndex count = ~0U) const;
    /// The last access before `consumer` that holds that node's value.
    [[nodiscard]] std::optional<AccessIndex> holder_of(replay::Node node, AccessIndex consumer) const;
    /// The element's bytes. Nothing if it is unset, or outside its array.
    [[nodiscard]] std::optional<Bytes> value_at(Cell cell, Time time) const;
    /// The number that an access moved, as its array's type has it.
    [[nodiscard]] Field field_of(const Access& access) const;
};

/// Which block to record, and how any race is to come out.
struct BlockChoice {
    std::uint32_t block = 0;
    emulator::Lockstep order{};
    std::optional<std::uint32_t> earlier_block{};  ///< It runs first, and its writes count as initial values.

    bool operator==(const BlockChoice&) const = default;
};

/// Throws an `Error` if the `-G` build cannot run this launch on the CPU engine.
BlockRun record_block(const BoundLaunch& bound, const BlockChoice& choice, const TraceOptions& options,
                      const std::stop_token& stop = {});

}  // namespace gridlens::steps
