// Implements `record_block`: it records accesses and arithmetic itself, and has helpers for lines and variables.
#include <algorithm>
#include <cstring>
#include <utility>

#include "gpu/lower/compiled_kernel.h"
#include "gpu/model/error.h"
#include "gpu/model/host_storage.h"
#include "gpu/steps/value_links.h"
#include "gpu/steps/variable_recorder.h"

namespace gridlens::steps {
namespace {

using emulator::ExecutionPoint;

/// These keep a recording below about a second and 200 MiB.
constexpr std::uint64_t most_instructions = 1 << 21;
constexpr std::size_t most_accesses = 1'500'000;

std::uint64_t bits_of(const ExecutionPoint& point, const ptx::Operand& operand, std::uint32_t lane) {
    return operand.kind == ptx::Operand::Register ? point.register_bits(operand.value, lane)
                                                  : static_cast<std::uint64_t>(operand.value);
}

std::uint64_t bits_in_memory(const rules::u8* place, std::uint32_t bytes) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, place, bytes);
    return bits;
}

/// `column` counts the halves in the row that `lane` accesses. The layouts are those of the PTX manual's `ldmatrix`.
std::uint32_t lane_holding(ptx::FragmentRole role, std::uint32_t lane, std::uint32_t column) {
    const std::uint32_t row = lane % 8;
    if (role.kind == ptx::FragmentRole::Rows) return 4 * row + column / 2;
    return role.kind == ptx::FragmentRole::TransposedRows ? 4 * column + row / 2 : lane;
}

class BlockRecorder : public emulator::Observer {
public:
    BlockRecorder(const BoundLaunch& bound, const BlockChoice& choice, BlockRun& run)
        : run_(run),
          order_(choice.order),
          has_earlier_block_(choice.earlier_block.has_value()),
          values_(bound, run.log, most_instructions),
          lines_(run, bound.scenario.source),
          variables_(run, values_, lines_) {
        add_memory(bound);
    }

    [[nodiscard]] std::optional<emulator::Lockstep> lockstep() const override { return order_; }

    void before(const ExecutionPoint& point) override {
        if (point.thread(0).number / run_.threads() != run_.block) return;
        if (std::exchange(has_earlier_block_, false)) take_initial_values(point);

        if (run_.accesses.size() > most_accesses) throw replay::LogRecorder::BudgetSpent();
        values_.reach(point);
        if (run_.lines.empty()) lines_.add(point);
        variables_.record(point);
        lines_.add(point);
        if (point.instruction().location != 0) library_depth_ = point.depth() + 1;
        if (point.depth() == library_depth_) library_ = &point.function;
        const auto first_event = static_cast<std::uint32_t>(run_.log.events.size());
        values_.follow();
        if (point.access != nullptr)
            add_accesses(point, first_event);
        else if (first_event < run_.log.events.size())
            add_operation(point);
    }

    void atomic_done(std::uint32_t lane, std::uint64_t old_bits, std::uint64_t new_bits) override {
        const std::optional<AccessIndex> read = std::exchange(pending_atomics_[lane], std::nullopt);
        if (!read) return;
        run_.accesses[*read].bits = old_bits;
        run_.accesses[*read + 1].bits = new_bits;
    }

    void finish() { lines_.finish(); }

private:
    void add_memory(const BoundLaunch& bound) {
        const Kernel& kernel = *run_.log.kernel;
        const std::vector<KernelVariable> regions = bound.regions(kernel);
        arrays_by_region_.resize(regions.size());
        for (std::uint32_t region = Kernel::first_global_region; region < regions.size(); ++region) {
            const KernelVariable& memory = regions[region];
            // The maths library's tables and string literals are not the user's variables.
            if (memory.memory != MemoryKind::Buffer && (memory.name.starts_with("__") || memory.name.starts_with('"')))
                continue;
            const Dim3 flat{static_cast<std::uint32_t>(memory.bytes / memory.type.bytes)};
            Array array{memory.name, Array::Shared, memory.type, memory.shape.count() != 0 ? memory.shape : flat};
            if (memory.memory == MemoryKind::Buffer) {
                const Buffer& buffer = bound.arguments.buffers[region - kernel.buffer_region(0)];
                array = {buffer.name, Array::Buffer, buffer.type, buffer.shape, on_host(buffer.data)};
            } else if (!is_shared(memory.memory)) {
                const auto given = bound.arguments.variables.find(memory.full_name);
                Bytes initial = given != bound.arguments.variables.end() ? given->second->to_vector() : memory.initial;
                initial.resize(memory.bytes);
                array.kind = memory.memory == MemoryKind::Constant ? Array::Constant : Array::Global;
                array.initial = storage_of(std::move(initial));
            }
            arrays_by_region_[region] = static_cast<std::uint32_t>(run_.arrays.size());
            run_.arrays.push_back(std::move(array));
        }
    }

    void take_initial_values(const ExecutionPoint& point) {
        for (std::uint32_t region = 0; region < arrays_by_region_.size(); ++region) {
            if (!arrays_by_region_[region]) continue;
            StoragePtr& initial = run_.arrays[*arrays_by_region_[region]].initial;
            if (!initial) continue;
            const auto* data = reinterpret_cast<const std::byte*>(point.region(region).data);
            initial = storage_of({data, data + initial->size()});
        }
    }

    void add_operation(const ExecutionPoint& point) {
        const replay::Event& event = run_.log.events.back();
        if (event.kind != replay::Event::Compute && event.kind != replay::Event::Bits) return;
        const ptx::Instruction& instruction = point.instruction();
        run_.operations[static_cast<std::uint32_t>(run_.log.events.size() - 1)] = {
            &instruction, point.depth() >= library_depth_ ? library_ : nullptr,
            static_cast<std::uint32_t>(run_.operand_values.size())};
        emulator::for_each_lane(event.lanes, [&](std::uint32_t lane) {
            for (std::size_t index = 1; index < instruction.operands.size(); ++index)
                run_.operand_values.push_back(bits_of(point, instruction.operands[index], lane));
        });
    }

    /// The log has an event for each part of a vector access, and two for each lane of an atomic.
    void add_accesses(const ExecutionPoint& point, std::uint32_t event) {
        const ptx::Instruction& instruction = point.instruction();
        const rules::AccessInfo info = point.access_info();
        const std::uint32_t parts = instruction.vector_width();
        const std::uint32_t bytes = info.bytes() / parts;
        const bool is_atomic = info.access() == rules::Atomic;
        const std::vector<ptx::Operand> stored =
            info.access() == rules::Store ? instruction.operands[1].parts() : std::vector<ptx::Operand>();
        if (event < run_.log.events.size() && run_.log.events[event].kind == replay::Event::Branch) ++event;
        emulator::for_each_lane(point.lanes, [&](std::uint32_t lane) {
            if (!point.passes_guard(lane)) return;
            const std::uint64_t address = point.address(lane);
            const rules::ResolvedAddress place = point.resolve(lane, address);
            const std::uint32_t thread = point.thread(lane).number - point.thread(lane).block_first;
            Access access{.line = run_.end() - 1,
                          .thread = static_cast<std::uint16_t>(thread),
                          .writes = !stored.empty(),
                          .is_atomic = is_atomic,
                          .is_skipped = !place.allows(address, info)};
            std::optional<std::uint32_t> array = arrays_by_region_[place.region];
            std::int64_t offset = place.offset;
            if (place.region == rules::local_region && access.writes && !access.is_skipped) {
                if (const auto local = variables_.local_array_at(rules::slot_of(address), offset)) {
                    array = local->first;
                    offset = local->second + static_cast<std::int64_t>(thread * run_.arrays[*array].shape.count() *
                                                                       run_.arrays[*array].type.bytes);
                }
            }
            const std::size_t first_added = run_.accesses.size();
            for (std::uint32_t part = 0; part < parts && array; ++part) {
                const std::int64_t within = std::int64_t{part} * bytes;
                if (!access.is_skipped) {
                    access.node = replay::node_of(event + (is_atomic ? 0 : part), lane);
                    access.bits = access.writes ? bits_of(point, stored[part], lane)
                                                : bits_in_memory(place.region_data + place.offset + within, bytes);
                }
                add_by_element(access, *array, offset + within, bytes, !is_atomic);
                if (is_atomic && !access.is_skipped) add_atomic_write(lane);
            }
            if (is_atomic && !access.is_skipped) event += 2;
            if (instruction.fragment_role.kind != ptx::FragmentRole::None && array)
                note_fragment(point, lane, first_added);
        });
    }

    /// Completes the accesses from `first` on, which that lane has made for a matrix instruction.
    void note_fragment(const ExecutionPoint& point, std::uint32_t lane, std::size_t first) {
        const ptx::FragmentRole role = point.instruction().fragment_role;
        for (std::uint32_t byte = 0; Access & access : std::span(run_.accesses).subspan(first)) {
            access.fragment_lane = lane_holding(role, lane, byte / 2);
            byte += access.bytes;
        }
        if (lane != role.lower_lane || (point.lanes & 1) == 0) return;
        Array& array = run_.arrays[run_.accesses[first].cell.array];
        const auto length =
            static_cast<std::int64_t>(point.address(lane) - point.address(0)) / role.rows_down / array.type.bytes;
        if (length > 1 && array.shape.count() % length == 0 && array.matrix_row_length == 0)
            array.matrix_row_length = length;
    }

    /// An access that is wider than an element becomes one for each element, if `splits`.
    void add_by_element(Access access, std::uint32_t array, std::int64_t offset, std::uint32_t bytes, bool splits) {
        const std::int64_t size = run_.arrays[array].type.bytes;
        for (std::uint64_t bits = access.bits; bytes != 0;) {
            access.cell = {array, rules::element_holding(offset, size)};
            access.offset = static_cast<std::uint32_t>(offset - access.cell.element * size);
            access.bytes = static_cast<std::uint8_t>(std::min<std::int64_t>(bytes, size - access.offset));
            access.bits = bits & ~std::uint64_t{0} >> (64 - 8 * access.bytes);
            run_.accesses.push_back(access);
            bytes = splits ? bytes - access.bytes : 0;
            offset += access.bytes;
            if (bytes != 0) bits >>= 8 * access.bytes;
        }
    }

    void add_atomic_write(std::uint32_t lane) {
        pending_atomics_[lane] = static_cast<AccessIndex>(run_.accesses.size() - 1);
        Access write = run_.accesses.back();
        write.writes = true;
        write.node += warp_size;
        run_.accesses.push_back(write);
    }

    BlockRun& run_;
    emulator::Lockstep order_;
    bool has_earlier_block_;
    replay::LogRecorder values_;
    LineRecorder lines_;
    VariableRecorder variables_;
    std::vector<std::optional<std::uint32_t>> arrays_by_region_;
    /// The reads of the atomic that is about to run. Each is followed by its write.
    emulator::PerLane<std::optional<AccessIndex>> pending_atomics_{};
    /// The function that the user's code has called last, and its depth.
    const KernelFunction* library_ = nullptr;
    std::uint32_t library_depth_ = 1;
};

}  // namespace

BlockRun record_block(const BoundLaunch& bound, const BlockChoice& choice, const TraceOptions& options,
                      const std::stop_token& stop) {
    if (const auto* why_not = std::get_if<Error>(&bound.kernel->debug_build)) throw Error(*why_not);
    BlockRun run;
    run.launch = bound.scenario.launch;
    run.block = choice.block;
    run.log.kernel = replay::replayable(bound);
    if (!run.log.kernel) throw Error(ErrorKind::NoSteps);
    std::vector<std::uint32_t> blocks{choice.block};
    if (choice.earlier_block) blocks.insert(blocks.begin(), *choice.earlier_block);
    BlockRecorder recorder(bound, choice, run);
    try {
        if (!emulator::replay(run.log.kernel, run.launch, bound.arguments, blocks, recorder,
                              bound.with_limits({.max_steps = options.max_steps, .stall_limit = options.stall_limit}),
                              stop))
            run.ending = BlockRun::Stopped;
    } catch (const replay::LogRecorder::BudgetSpent&) {
        run.ending = BlockRun::TooLong;
    }
    recorder.finish();
    if (run.lines.empty()) throw Error(ErrorKind::NoSteps);
    link_values(run, stop);
    return run;
}

}  // namespace gridlens::steps
