// Each thread keeps 48 values in registers.
__constant__ float weights[4] = {0.5f, 1, 1, 0.5f};

__global__ void spread(const float* in, float* out,
                       int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float kept[48], mean = 0, sum = 0;
    for (int k = 0; k < 48; ++k)
        kept[k] = in[min(i + k, n - 1)];
    for (int k = 0; k < 48; ++k)
        mean += kept[k] * (1.0f / 48);
    for (int k = 0; k < 48; ++k)
        sum += weights[k / 12] * fabsf(kept[k] - mean);
    out[i] = sum * (1.0f / 36);
}
