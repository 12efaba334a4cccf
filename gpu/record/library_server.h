#pragma once

#include "gpu/record/runtime.h"

// The stand-in computes the results of cuBLAS and cuRAND in the program. These check and move the operands.
namespace gridlens::record {

Response<protocol::BeginLibraryCall> handle(RuntimeState& runtime, const protocol::BeginLibraryCall& request);
Response<protocol::EndLibraryCall> handle(RuntimeState& runtime, const protocol::EndLibraryCall& request);

}  // namespace gridlens::record
