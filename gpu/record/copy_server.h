#pragma once

#include "gpu/record/runtime.h"

// Serves every kind of `cudaMemcpy` and `cudaMemset`.
namespace gridlens::record {

Response<protocol::Memcpy> handle(RuntimeState& runtime, const protocol::Memcpy& request);
Response<protocol::Memset> handle(RuntimeState& runtime, const protocol::Memset& request);

}  // namespace gridlens::record
