// A weighted sum of five neighbours.
__global__ void convolve(const float* in,
        const float* mask, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float sum = 0;
    for (int k = 0; k < 5; ++k) {
        int j = i + k - 2;
        if (j >= 0 && j < n) sum += in[j] * mask[k];
    }
    out[i] = sum;
}
