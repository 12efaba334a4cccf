// Each block counts in bins of its own first.
__global__ void histogram_private(const int* in,
        int* bins, int n) {
    __shared__ int own[10];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    if (t < 10) own[t] = 0;
    __syncthreads();
    if (i < n) atomicAdd(&own[in[i] % 10], 1);
    __syncthreads();
    if (t < 10) atomicAdd(&bins[t], own[t]);
}
