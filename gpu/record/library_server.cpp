#include "gpu/record/library_server.h"

#include <driver_types.h>

#include "gpu/model/free_memory.h"
#include "gpu/record/copy_side.h"

namespace gridlens::record {
namespace {

using protocol::LibraryOperand;

class LibraryCall {
public:
    LibraryCall(RuntimeState& runtime, const protocol::LibraryCall& call)
        : runtime_(runtime), stream_(call.stream), function_(runtime.program.read_string(call.function)) {
        constexpr Word most_operands = 8;
        operands_.resize(std::min(call.operand_count, most_operands));
        if (!runtime.program.read_bytes(call.operands, std::as_writable_bytes(std::span(operands_)))) operands_.clear();
        std::erase_if(operands_, [](const LibraryOperand& each) {
            return each.extent.row_bytes == 0 || each.extent.rows == 0 || each.extent.slices == 0;
        });
    }

    /// Lists the call as refused if an operand does not lie inside one allocation.
    bool check_bounds() {
        for (const LibraryOperand& operand : operands_) {
            std::optional<HostFinding> finding = find_mistake(operand);
            if (!finding) continue;
            const bool faults = finding->mistake != HostFindingKind::OperandTooSmall;
            const std::size_t index =
                runtime_.list_call({.kind = RuntimeCall::Library, .is_refused = true, .function = function_});
            runtime_.blame_last_call(about(operand, std::move(*finding)));
            // As with a kernel, a GPU is sure to notice only a pointer that leads nowhere.
            runtime_.enqueue(
                {.stream = stream_, .call_index = index, .status = faults ? cudaErrorIllegalAddress : cudaSuccess}, {});
            return false;
        }
        return true;
    }

    void fetch() {
        for (const LibraryOperand& operand : operands_)
            if (operand.is_read && operand.host_copy != 0)
                for_each_slice(operand, [&](const CopySide& side, Word slice, Address copy, Bytes& rows) {
                    std::ignore = side.read(slice, rows) && runtime_.program.write_bytes(copy, rows);
                });
    }

    void finish() {
        const std::size_t index = runtime_.list_call({.kind = RuntimeCall::Library, .function = function_});
        std::vector<Footprint> footprints;
        for (const LibraryOperand& operand : operands_) {
            const CopySide side(runtime_, operand.extent, operand.memory);
            if (operand.is_read && side.is_unset())
                runtime_.blame_last_call(about(operand, {HostFindingKind::UnsetOperand, side.known_as()}));
            side.add_footprint(footprints, operand.is_written);
        }
        for (const LibraryOperand& operand : operands_)
            if (operand.is_written)
                for_each_slice(operand, [&](const CopySide& side, Word slice, Address copy, Bytes& rows) {
                    std::ignore = runtime_.program.read_bytes(copy, rows) && side.write(slice, rows);
                });
        runtime_.enqueue({stream_, index}, std::move(footprints));
    }

private:
    [[nodiscard]] HostFinding about(const LibraryOperand& operand, HostFinding finding) const {
        finding.kernel = function_;
        finding.parameter = runtime_.program.read_string(operand.name);
        return finding;
    }

    [[nodiscard]] std::optional<HostFinding> find_mistake(LibraryOperand operand) const {
        // A vector with a step of zero is one element, used again and again.
        if (operand.memory.pitch == 0) operand.extent.rows = 1;
        const CopySide side(runtime_, operand.extent, operand.memory);
        std::optional<HostFinding> finding = side.check(ExpectedMemory::Device, true);
        if (finding)
            finding->mistake = finding->mistake == HostFindingKind::CopyOfFreed ? HostFindingKind::UsedAfterFree
                               : side.allocation() != nullptr                   ? HostFindingKind::OperandTooSmall
                                                                                : HostFindingKind::HostPointer;
        return finding;
    }

    template <class Move>
    void for_each_slice(const LibraryOperand& operand, const Move& move) {
        const CopySide side(runtime_, operand.extent, operand.memory);
        Bytes rows = checked_bytes(operand.extent.row_bytes * operand.extent.rows);
        for (Word slice = 0; slice < operand.extent.slices; ++slice)
            move(side, slice, operand.host_copy + slice * rows.size(), rows);
    }

    RuntimeState& runtime_;
    StreamHandle stream_;
    std::string function_;
    std::vector<LibraryOperand> operands_;
};

}  // namespace

Response<protocol::BeginLibraryCall> handle(RuntimeState& runtime, const protocol::BeginLibraryCall& request) {
    if (!runtime.streams.exists(request.call.stream)) return {cudaErrorInvalidResourceHandle};
    LibraryCall call(runtime, request.call);
    if (!call.check_bounds()) return {};
    call.fetch();
    runtime.transcript.has_other_random_numbers |= request.draws_other_numbers;
    return {cudaSuccess, {true}};
}

Response<protocol::EndLibraryCall> handle(RuntimeState& runtime, const protocol::EndLibraryCall& request) {
    if (!runtime.streams.exists(request.call.stream)) return {cudaErrorInvalidResourceHandle};
    // Another thread may have freed an operand meanwhile.
    if (LibraryCall call(runtime, request.call); call.check_bounds()) call.finish();
    return {};
}

}  // namespace gridlens::record
