__global__ void mirror(const float* in, float* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    int from = y * width + width - 1 - x;
    out[y * width + x] = in[from];
}
