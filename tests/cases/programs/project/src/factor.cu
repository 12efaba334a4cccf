#include "shapes.cuh"

__device__ int calls;
static __constant__ int setting;
constexpr int offset = 1;
static void check() {}

__device__ int scaled(int value) {
    atomicAdd(&calls, 1);
    return value * setting + offset;
}

void set_factor(int factor) {
    cudaMemcpyToSymbol(setting, &factor, sizeof factor);
    check();
}

int read_calls() {
    int count = 0;
    cudaMemcpyFromSymbol(&count, calls, sizeof count);
    return count;
}
