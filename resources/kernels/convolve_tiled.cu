__constant__ float mask[5] = {1, 2, 3, 2, 1};
__global__ void convolve_tiled(const float* in,
                               float* out, int n) {
    __shared__ float tile[1024 + 4];
    int t = threadIdx.x, size = blockDim.x;
    int first = blockIdx.x * size;
    for (int s = t; s < size + 4; s += size) {
        int j = first + s - 2;
        tile[s] = j >= 0 && j < n ? in[j] : 0;
    }
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < 5; ++k)
        sum += tile[t + k] * mask[k];
    if (first + t < n) out[first + t] = sum;
}
