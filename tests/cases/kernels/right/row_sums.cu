__global__ void row_sums(const float* in, float* sums, int rows, int cols) {
    __shared__ float part[64];
    int t = threadIdx.x;
    const float* row = in + blockIdx.x * cols;
    part[t] = 0;
    for (int col = t; col < cols; col += blockDim.x)
        part[t] += row[col];
    for (int half = 32; half > 0; half /= 2) {
        __syncthreads();
        if (t < half)
            part[t] += part[t + half];
    }
    if (t == 0)
        sums[blockIdx.x] = part[0];
}
