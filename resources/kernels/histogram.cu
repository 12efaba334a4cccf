// Counts the numbers by their last digit, 0 to 9.
__global__ void histogram(const int* in, int* bins,
                          int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(&bins[in[i] % 10], 1);
}
