#include "gpu/record/fill_check.h"

#include <algorithm>

#include "gpu/replay/element_inputs.h"

namespace gridlens::record {

void check_fill(RuntimeState& runtime, Allocation& allocation, std::int32_t value) {
    allocation.doubtful_fill.reset();
    const auto bits = static_cast<std::uint32_t>(value);
    const std::uint32_t byte = bits & 0xFF;
    // A value such as 0x3F3F3F3F is no byte, but gives just what it says.
    if (bits == byte * 0x01010101) return;
    if (value < INT8_MIN || value > UINT8_MAX)
        return runtime.blame_last_call({HostFindingKind::FillIsNoByte, allocation.known_as, bits});
    // These are the well-known ways to get -1, and a very large number.
    if (byte == 0xFF || byte == 0x3F || byte == 0x7F) return;
    allocation.doubtful_fill = {.mistake = HostFindingKind::FillReadAsNumber,
                                .operand = allocation.known_as,
                                .amount = byte,
                                .where = runtime.where,
                                .step = runtime.transcript.steps.size() - 1};
}

void blame_fills(RuntimeState& runtime, const Outcome& outcome, const TraceOptions& options,
                 const std::stop_token& stop) {
    for (std::size_t index = 0; index < outcome.trace->buffers.size(); ++index) {
        const BufferTrace& traced = outcome.trace->buffers[index];
        Allocation* allocation = runtime.memory.find(traced.buffer.address);
        if (allocation == nullptr || !allocation->doubtful_fill || traced.reads.touched.count == 0) continue;
        HostFinding finding = *std::exchange(allocation->doubtful_fill, std::nullopt);
        const DataType& type = traced.buffer.type;
        if (traced.buffer.is_indirect || type.fields.empty() || type.fields[0].bytes == 1) continue;
        const std::int64_t element = traced.reads.touched.first;
        const auto first_read = traced.buffer.data->read_values<std::byte>(element * type.bytes, type.bytes);
        if (std::ranges::count(first_read, static_cast<std::byte>(finding.amount)) != std::ssize(first_read)) continue;
        // The kernel may have read only what it had written itself.
        if (traced.writes.owners(element)) {
            auto inputs = replay::find_inputs(outcome, *outcome.trace, {index, element}, options, stop);
            if (!inputs || !(*inputs)[index].contains(element)) continue;
        }
        finding.kernel = outcome.kernel_name;
        finding.limit = type.fields[0].bytes;
        runtime.transcript.add(std::move(finding));
    }
}

}  // namespace gridlens::record
