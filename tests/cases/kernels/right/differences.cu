__global__ void differences(const float* in, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float before = 0;
    if (i > 0)
        before = in[i - 1];
    out[i] = in[i] - before;
}
