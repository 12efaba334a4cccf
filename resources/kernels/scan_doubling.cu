// The same sums, with a reach that doubles.
__global__ void scan_doubling(const int* in, int* out,
                              int n) {
    __shared__ int sums[1024];
    int t = threadIdx.x, size = blockDim.x;
    int i = blockIdx.x * size + t;
    sums[t] = i < n ? in[i] : 0;
    for (int reach = 1; reach < size; reach *= 2) {
        __syncthreads();
        int left = t >= reach ? sums[t - reach] : 0;
        __syncthreads();
        if (t >= reach) sums[t] += left;
    }
    if (i < n) out[i] = sums[t];
}
