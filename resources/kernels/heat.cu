// A point becomes the mean of its four neighbours.
__global__ void heat(const float* in, float* out,
                     int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 1 || x >= w - 1) return;
    if (y < 1 || y >= h - 1) return;
    int i = y * w + x;
    out[i] = (in[i - 1] + in[i + 1] +
              in[i - w] + in[i + w]) / 4;
}
