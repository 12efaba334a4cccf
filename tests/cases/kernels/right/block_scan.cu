#define SECTION 128
__global__ void block_scan(const float* in, float* out, int n) {
    __shared__ float sums[SECTION];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    sums[t] = i < n ? in[i] : 0;
    for (int step = 1; step < blockDim.x; step *= 2) {
        __syncthreads();
        float earlier = t >= step ? sums[t - step] : 0;
        __syncthreads();
        sums[t] += earlier;
    }
    if (i < n)
        out[i] = sums[t];
}
