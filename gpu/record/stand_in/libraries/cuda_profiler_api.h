#pragma once

// A toolkit that gridlens has fetched lacks NVIDIA's header of this name.
#include <driver_types.h>

extern "C" cudaError_t cudaProfilerStart();
extern "C" cudaError_t cudaProfilerStop();
