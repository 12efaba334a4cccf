__global__ void laplace(const float* in, float* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    int i = y * width + x;
    float sum = 0;
    if (x > 0) sum += in[i - 1];
    if (x + 1 < width) sum += in[i + 1];
    if (y > 0) sum += in[i - width];
    if (y + 1 < height) sum += in[i + width];
    out[i] = sum - 4 * in[i];
}
