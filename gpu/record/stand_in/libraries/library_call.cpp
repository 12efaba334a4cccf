#include "gpu/record/stand_in/libraries/library_call.h"

#include <algorithm>

namespace gridlens::stand_in {
namespace {

protocol::LibraryOperand describe(const Operand& operand) {
    const Word size = operand.element_bytes;
    // Columns without a gap between them are one long row, which is quicker to copy.
    const bool is_dense = operand.leading_dimension == operand.rows;
    return {host_string(operand.name),
            {operand.rows * size * (is_dense ? operand.columns : 1), is_dense ? 1 : operand.columns, operand.batches},
            {address_of(operand.address), operand.leading_dimension * size, operand.batch_stride * size},
            0,
            (operand.use & Operand::Read) != 0,
            (operand.use & Operand::Written) != 0};
}

}  // namespace

cudaError_t run_on_host(const char* function, cudaStream_t stream, const std::vector<Operand>& operands,
                        const std::function<void(OperandCopies&)>& compute, bool draws_other_numbers) {
    const auto run = [=, call_stack = capture_call_stack()](protocol::StreamHandle handle) {
        await_backlog({handle});
        std::vector<protocol::LibraryOperand> described(operands.size());
        std::transform(operands.begin(), operands.end(), described.begin(), describe);
        const protocol::BeginLibraryCall begin{
            {host_string(function), handle, address_of(described.data()), described.size()}, draws_other_numbers};
        // The first request has no copies to fill. It only checks, so that wrong sizes never get any memory.
        if (const auto [status, reply] = send_request(begin, call_stack); !reply.may_compute) return status;
        OperandCopies copies;
        for (protocol::LibraryOperand& each : described)
            each.host_copy =
                address_of(copies.emplace_back(each.extent.row_bytes * each.extent.rows * each.extent.slices).data());
        if (const auto [status, reply] = send_request(begin, call_stack); !reply.may_compute) return status;
        compute(copies);
        return send_request(protocol::EndLibraryCall{begin.call}, call_stack).status;
    };
    return capture_or_queue(handle_of(stream), run);
}

}  // namespace gridlens::stand_in
