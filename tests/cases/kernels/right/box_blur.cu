__global__ void box_blur(const float* in, float* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    float sum = 0;
    for (int row = y - 1; row <= y + 1; ++row)
        for (int col = x - 1; col <= x + 1; ++col)
            if (row >= 0 && row < height && col >= 0 && col < width)
                sum += in[row * width + col];
    out[y * width + x] = sum / 9;
}
