#include <cuda_runtime.h>

#include <cstdio>

#include "shapes.cuh"

void fill(int* values, int n);

int main() {
    const int n = count_of_values();
    int* values = nullptr;
    cudaMalloc(&values, n * sizeof(int));
    fill(values, n);
    set_factor(10);
    run_scaling(values, n);
    int last = 0;
    cudaMemcpy(&last, values + n - 1, sizeof last, cudaMemcpyDeviceToHost);
    std::printf("last %d, calls %d\n", last, read_calls());
}
