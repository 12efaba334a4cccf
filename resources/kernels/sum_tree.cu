// The block's size must be a power of two.
__global__ void sum_tree(const float* in,
                         float* total, int n) {
    __shared__ float part[1024];
    int t = threadIdx.x, size = blockDim.x;
    int i = blockIdx.x * size + t;
    part[t] = i < n ? in[i] : 0;
    for (int half = size / 2; half > 0; half /= 2) {
        __syncthreads();
        if (t < half) part[t] += part[t + half];
    }
    if (t == 0) atomicAdd(total, part[0]);
}
