#pragma once

#include "gpu/record/runtime.h"

// Serves every kind of `cudaMemcpy` and `cudaMemset`.
namespace gridlens::record {

Answer copy(Runtime& runtime, const Values& values);
Answer set(Runtime& runtime, const Values& values);

}  // namespace gridlens::record
