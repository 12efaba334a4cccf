__global__ void scan(const float* in, float* out, int n) {
    extern __shared__ float temp[];
    int t = threadIdx.x;
    int to = 0, from = 1;
    temp[t] = in[t];
    __syncthreads();
    for (int offset = 1; offset < n; offset *= 2) {
        to = 1 - to;
        from = 1 - to;
        if (t >= offset)
            temp[to * n + t] = temp[from * n + t - offset] + temp[from * n + t];
        else
            temp[to * n + t] = temp[from * n + t];
        __syncthreads();
    }
    out[t] = temp[to * n + t];
}
