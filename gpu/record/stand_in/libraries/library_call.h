#pragma once

#include <functional>
#include <vector>

#include "gpu/record/stand_in/graph.h"

// The files of this folder stand in for NVIDIA's libraries. They are linked only with programs that need them.
namespace gridlens::stand_in {

/// A vector, a matrix or a batch of matrices in device memory. Matrices lie column after column, as in BLAS.
struct Operand {
    enum Use { Read = 1, Written = 2, Updated = Read | Written };

    const char* name;
    const void* address;
    Use use;
    Word element_bytes, rows, columns = 1;
    Word leading_dimension = rows;  ///< The distance between columns, in elements.
    Word batches = 1, batch_stride = 0;
};

/// Each operand's elements without gaps, in the host's memory.
using OperandCopies = std::vector<std::vector<char>>;

/// Has gridlens check the operands, and lets `compute` work on copies of them. A call with a wrong operand is reported
/// and changes nothing. In a stream that is being captured, all this becomes a node.
cudaError_t run_on_host(const char* function, cudaStream_t stream, const std::vector<Operand>& operands,
                        const std::function<void(OperandCopies&)>& compute, bool draws_other_numbers = false);

}  // namespace gridlens::stand_in
