#include "shapes.cuh"

static __constant__ int setting = 100;
constexpr int offset = 1000;
static void check() {}

static __global__ void step(int* values, int n) {
    int i = threadIdx.x;
    if (i < n + EXTRA) values[i] = scaled(values[i]) + setting + offset;
}

void run_scaling(int* values, int n) {
    step<<<1, 8>>>(values, n);
    check();
}
