__global__ void reduce(const int* in, int* out, int n) {
    extern __shared__ int part[];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    part[t] = i < n ? in[i] : 0;
    for (int stride = 1; stride < blockDim.x; stride *= 2) {
        __syncthreads();
        if (t % (2 * stride) == 0)
            part[t] += part[t + stride];
    }
    if (t == 0) out[blockIdx.x] = part[0];
}
