// Launches from kernels. They are only noted in the heap here, and `gpu/record/child_launches.cpp` runs them.
#pragma once

#include "gpu/lower/library/heap.cu"

extern "C" {

/// The most that any kernel of the module takes. Linking the library sets it.
__constant__ u32 __gridlens_argument_bytes;

__constant__ char __gridlens_no_error[] = "no error";
__constant__ char __gridlens_out_of_memory[] = "out of memory";

/// Returns where the caller is to store the arguments.
__device__ u64 __gridlens_heap_begin_launch(u64 kernel, uint3 grid, uint3 block, u32 shared_bytes, u32 site) {
    const u64 offset = add_block(__gridlens_argument_bytes, HoldsArguments, sizeof(ChildLaunch));
    if (offset == 0) return 0;
    in_heap<ChildLaunch>(offset + in_whole_units(__gridlens_argument_bytes)) = {
        kernel,
        0,
        {grid.x, grid.y, grid.z},
        {block.x, block.y, block.z},
        shared_bytes,
        site,
        (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x,
        (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x};
    return address_of_block(offset);
}

__device__ int __gridlens_heap_launch(u64 arguments, u64 stream) {
    ChildLaunch& launch = in_heap<ChildLaunch>(block_offset_of(arguments) + in_whole_units(__gridlens_argument_bytes));
    launch.stream = stream;
    launch.is_launched = 1;
    return 0;
}

__device__ int __gridlens_heap_create_stream(u64* stream, u32 /*flags*/) {
    *stream = first_created_stream + atomicAdd(&in_heap<HeapHeader>(0).created_streams, u64{1});
    return 0;
}

__device__ int __gridlens_destroy_stream(u64 /*stream*/) { return 0; }

/// A launch that is illegal is reported when its turn comes, so no error is ever pending.
__device__ int __gridlens_last_error() { return 0; }

__device__ const char* __gridlens_error_string(int error) {
    return error == 0 ? __gridlens_no_error : __gridlens_out_of_memory;
}
}
