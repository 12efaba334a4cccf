__global__ void smooth(const float* in, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float sum = 0;
    for (int j = i - 2; j <= i + 2; ++j)
        if (j >= 0 && j < n)
            sum += in[j];
    out[i] = sum / 5;
}
