// Every thread adds its element to the total.
__global__ void sum_atomic(const float* in,
                           float* total, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(total, in[i]);
}
